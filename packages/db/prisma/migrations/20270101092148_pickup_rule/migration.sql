DROP POLICY branch ON pickup_requests;

-- AlterTable
ALTER TABLE "pickup_requests" ADD COLUMN     "seen_by" tsquery[];

CREATE OR REPLACE FUNCTION public.share_of(i invoices, sign integer)
 RETURNS invoice_tallies
 LANGUAGE plpgsql
AS $function$
DECLARE
  issued int := sign * (i.issued_at IS NOT NULL)::int;
  sold int := issued * (i.kind <> 'opening_balance')::int;
BEGIN
  RETURN ROW(i.tenant_id, gen_random_uuid(), i.currency,
    issued * (i.cancelled_at IS NULL AND i.amount_due = 0)::int,
    sign * (i.cancelled_at IS NOT NULL)::int,
    issued, sold * i.total, sold * i.amount_credited, 0, issued * i.amount_due, issued * i.amount_paid,
    i.seen_by)::invoice_tallies;
END $function$;
CREATE OR REPLACE FUNCTION public.rule_of(p pickup_requests)
 RETURNS tsquery[]
 LANGUAGE plpgsql
 STABLE
AS $function$
BEGIN
  RETURN with_customer(p.tenant_id, p.customer_id, lanes_of(p.tenant_id, ARRAY[p.shipment_id]));
END $function$;
CREATE OR REPLACE PROCEDURE public.refresh_seen_by()
 LANGUAGE plpgsql
 SET plan_cache_mode TO 'force_generic_plan'
 SET jit TO 'off'
AS $procedure$
DECLARE
  step text[];
BEGIN
  FOREACH step SLICE 1 IN ARRAY '{
    {containers, seen_by, rule_of}, {customers, seen_by, rule_of}, {invoices, seen_by, rule_of},
    {customers, wholly_seen_by, whole_rule_of}, {payments, seen_by, rule_of}, {delivery_receipts, seen_by, rule_of},
    {pickup_requests, seen_by, rule_of}, {tickets, seen_by, rule_of}, {messages, seen_by, rule_of}}'::text[]
  LOOP
    EXECUTE format(
      'ALTER TABLE %1$I DISABLE TRIGGER USER;
       WITH fresh AS MATERIALIZED (SELECT ctid AS place, %2$I AS stored, %3$I(r) AS rule FROM %1$I r)
       UPDATE %1$I SET %2$I = rule FROM fresh WHERE ctid = place AND stored IS DISTINCT FROM rule;
       ALTER TABLE %1$I ENABLE TRIGGER USER',
      VARIADIC step);
  END LOOP;
END $procedure$;
CREATE OR REPLACE FUNCTION public.set_rule_of_pickup_requests()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  PERFORM FROM customers WHERE tenant_id = NEW.tenant_id AND id = NEW.customer_id FOR KEY SHARE;
  NEW.seen_by := rule_of(NEW);
  RETURN NEW;
END $function$;
CREATE OR REPLACE FUNCTION public.refresh_pickup_requests(tenant uuid, ids uuid[])
 RETURNS void
 LANGUAGE plpgsql
AS $function$
BEGIN
  IF ids = '{}' THEN RETURN; END IF;
  PERFORM FROM customers WHERE tenant_id = tenant
    AND id = ANY(ARRAY(SELECT customer_id FROM pickup_requests WHERE tenant_id = tenant AND id = ANY(ids))) ORDER BY id FOR NO KEY UPDATE;
  ids := ARRAY(SELECT id FROM pickup_requests r WHERE tenant_id = tenant AND id = ANY(ids) AND seen_by IS DISTINCT FROM rule_of(r));
  IF ids <> '{}' THEN UPDATE pickup_requests SET seen_by = NULL WHERE tenant_id = tenant AND id = ANY(ids); END IF;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_shipment_ports()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
DECLARE
  stale refcursor;
  tenant uuid;
  ids uuid[];
BEGIN
  CASE TG_OP
    WHEN 'UPDATE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT id) FROM (
        SELECT tenant_id, id, origin_port, destination_port, sum(sign) > 0 AS added
          FROM (SELECT tenant_id, id, origin_port, destination_port, 1 AS sign FROM new_rows UNION ALL SELECT tenant_id, id, origin_port, destination_port, -1 FROM old_rows) versions
          GROUP BY tenant_id, id, origin_port, destination_port HAVING sum(sign) <> 0) changed
      WHERE true GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_containers(tenant, ARRAY(SELECT container_id FROM pieces WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_invoices(tenant, ARRAY(SELECT id FROM invoices WHERE tenant_id = tenant AND shipment_id = ANY(ids)
    UNION SELECT invoice_id FROM invoice_shipments WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_delivery_receipts(tenant,
    ARRAY(SELECT receipt_id FROM receipt_items WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_pickup_requests(tenant,
    ARRAY(SELECT id FROM pickup_requests WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_tickets(tenant, ARRAY(SELECT id FROM tickets WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_customer_rule()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
DECLARE
  stale refcursor;
  tenant uuid;
  ids uuid[];
BEGIN
  CASE TG_OP
    WHEN 'UPDATE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT id) FROM (
        SELECT tenant_id, id, seen_by, sum(sign) > 0 AS added
          FROM (SELECT tenant_id, id, seen_by, 1 AS sign FROM new_rows UNION ALL SELECT tenant_id, id, seen_by, -1 FROM old_rows) versions
          GROUP BY tenant_id, id, seen_by HAVING sum(sign) <> 0) changed
      WHERE true GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_invoices(tenant, ARRAY(SELECT id FROM invoices WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_payments(tenant, ARRAY(SELECT id FROM payments WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_delivery_receipts(tenant,
    ARRAY(SELECT id FROM delivery_receipts WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_pickup_requests(tenant,
    ARRAY(SELECT id FROM pickup_requests WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_tickets(tenant, ARRAY(SELECT id FROM tickets WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_new_pickup_requests()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'pickup_requests', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_pickup_requests()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  IF TG_OP = 'DELETE' AND (SELECT deleted_at IS NOT NULL FROM tenants WHERE id = OLD.tenant_id) THEN RETURN OLD; END IF;
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(r.sign)
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'pickup_requests', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_pickup_requests()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM pickup_requests r, LATERAL (SELECT 'pickup_requests', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
REVOKE EXECUTE ON ROUTINE set_rule_of_pickup_requests() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_pickup_requests() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_pickup_requests() FROM PUBLIC;
CREATE POLICY branch ON pickup_requests AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_branch() IS NULL)) OR (( SELECT branch_tokens() AS branch_tokens) @@ ALL (seen_by))));
CREATE TRIGGER set_rule BEFORE INSERT OR UPDATE OF seen_by, customer_id, shipment_id ON public.pickup_requests FOR EACH ROW EXECUTE FUNCTION set_rule_of_pickup_requests();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.pickup_requests FOR EACH ROW WHEN ((old.seen_by IS DISTINCT FROM new.seen_by)) EXECUTE FUNCTION tally_changed_pickup_requests();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.pickup_requests FOR EACH ROW EXECUTE FUNCTION tally_changed_pickup_requests();
CREATE TRIGGER tally_new AFTER INSERT ON public.pickup_requests REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_pickup_requests();

ALTER TABLE pickup_requests DISABLE TRIGGER USER;
UPDATE pickup_requests p SET seen_by = rule_of(p);
ALTER TABLE pickup_requests ENABLE TRIGGER USER;
CALL count_all_pickup_requests();

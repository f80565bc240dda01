DROP TRIGGER tally ON invoices;
DROP POLICY branch ON invoice_tallies;
DROP ROUTINE paid_outside_branch(uuid);

-- DropIndex
DROP INDEX "shipment_events_tenant_id_author_id_shipment_id_idx";

-- AlterTable
ALTER TABLE "invoice_tallies" ADD COLUMN     "amount_paid" DECIMAL(38,0) NOT NULL DEFAULT 0,
ADD COLUMN     "seen_by" tsquery[];

-- CreateTable
CREATE TABLE "uninvoiced_pieces" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "piece_id" UUID NOT NULL,
    "shipment_id" UUID NOT NULL,
    "shipment_created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "uninvoiced_pieces_pkey" PRIMARY KEY ("tenant_id","piece_id")
);

-- CreateTable
CREATE TABLE "tallies" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "figure" TEXT NOT NULL,
    "status" TEXT,
    "user_id" UUID,
    "count" INTEGER NOT NULL,
    "seen_by" tsquery[],

    CONSTRAINT "tallies_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateIndex
CREATE INDEX "uninvoiced_pieces_tenant_id_shipment_created_at_idx" ON "uninvoiced_pieces"("tenant_id", "shipment_created_at");

-- CreateIndex
CREATE INDEX "tallies_tenant_id_figure_idx" ON "tallies"("tenant_id", "figure");

-- CreateIndex
CREATE INDEX "refused_scans_tenant_id_author_id_occurred_at_id_idx" ON "refused_scans"("tenant_id", "author_id", "occurred_at", "id");

-- AddForeignKey
ALTER TABLE "uninvoiced_pieces" ADD CONSTRAINT "uninvoiced_pieces_tenant_id_piece_id_fkey" FOREIGN KEY ("tenant_id", "piece_id") REFERENCES "pieces"("tenant_id", "id") ON DELETE CASCADE ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "tallies" ADD CONSTRAINT "tallies_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE RESTRICT ON UPDATE RESTRICT;

CREATE OR REPLACE FUNCTION public.remove_contact(contact uuid)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  tenant uuid := current_tenant();
  record_ids uuid[];
  codes text[];
  -- Audit entries are kept for any login that was ever a team member's or another customer's.
  logins uuid[] := ARRAY(
    SELECT l.user_id FROM past_logins() l JOIN users u ON (u.tenant_id, u.id) = (tenant, l.user_id)
    WHERE u.deleted_at IS NOT NULL GROUP BY l.user_id
    HAVING bool_and(l.customer_id = contact) AND past_values(ARRAY[l.user_id], '{role}') = '{customer}');
BEGIN
  PERFORM FROM customers WHERE tenant_id = tenant AND id = contact AND NOT confirmed AND archived_at IS NOT NULL;
  IF NOT FOUND OR current_customer() IS NOT NULL OR current_branch() IS NOT NULL THEN RETURN; END IF;
  SELECT array_agg(id), array_agg(code) INTO record_ids, codes FROM records_of(ARRAY[contact]);

  DELETE FROM notifications WHERE tenant_id = tenant AND details#>>'{records,0,id}' = ANY(record_ids::text[]);
  DELETE FROM messages WHERE tenant_id = tenant AND customer_id IS NULL AND number_in_subject(subject) = ANY(codes);
  DELETE FROM webhook_deliveries WHERE tenant_id = tenant AND record_id = ANY(record_ids);
  DELETE FROM tickets WHERE tenant_id = tenant AND customer_id = contact;
  DELETE FROM shipments WHERE tenant_id = tenant AND customer_id = contact;
  DELETE FROM container_customers WHERE tenant_id = tenant AND customer_id = contact;
  DELETE FROM customers WHERE tenant_id = tenant AND id = contact;
  -- Removes the tallies of their bookings and replies, which now sum to nothing.
  PERFORM fold_tallies(tenant);

  DELETE FROM audit_entries WHERE tenant_id = tenant AND user_id = ANY(logins);
  -- The log keeps that the contact was deleted, under its code.
  DELETE FROM audit_changes WHERE tenant_id = tenant AND record_id = ANY(record_ids || logins)
    AND (table_name, operation) <> ('customers', 'delete');
  UPDATE audit_changes SET label = fields->'code'->>0, fields = jsonb_build_object('code', fields->'code')
  WHERE tenant_id = tenant AND record_id = contact;
END $function$;
CREATE OR REPLACE FUNCTION public.share_of(i invoices, sign integer)
 RETURNS invoice_tallies
 LANGUAGE sql
AS $function$
  SELECT i.tenant_id, gen_random_uuid(), i.currency,
    issued * (i.cancelled_at IS NULL AND i.amount_due = 0)::int,
    sign * (i.cancelled_at IS NOT NULL)::int,
    issued, sold * i.total, sold * i.amount_credited, 0, issued * i.amount_due, issued * i.amount_paid, i.seen_by
  FROM (SELECT sign * (i.issued_at IS NOT NULL)::int AS issued) one,
    LATERAL (SELECT issued * (i.kind <> 'opening_balance')::int AS sold) other;
$function$;
CREATE OR REPLACE FUNCTION public.tally_invoice()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  tenant uuid := coalesce(NEW.tenant_id, OLD.tenant_id);
BEGIN
  IF current_setting('app.tallies_folded', true) IS DISTINCT FROM 'yes' THEN
    PERFORM set_config('app.tallies_folded', 'yes', true);
    IF random() < 0.1 THEN
      WITH folded AS (
        DELETE FROM invoice_tallies WHERE tenant_id = tenant
          AND id = ANY(ARRAY(SELECT id FROM invoice_tallies WHERE tenant_id = tenant FOR UPDATE SKIP LOCKED))
        RETURNING *)
      INSERT INTO invoice_tallies SELECT tenant, gen_random_uuid(), currency, sum(paid), sum(cancelled), sum(issued),
        sum(invoiced), sum(credited), sum(collected), sum(outstanding), sum(amount_paid), seen_by
      FROM folded GROUP BY currency, seen_by;
    END IF;
  END IF;
  IF OLD.issued_at IS NOT NULL OR OLD.cancelled_at IS NOT NULL THEN
    INSERT INTO invoice_tallies SELECT * FROM share_of(OLD, -1);
  END IF;
  IF NEW.issued_at IS NOT NULL OR NEW.cancelled_at IS NOT NULL THEN
    INSERT INTO invoice_tallies SELECT * FROM share_of(NEW, 1);
  END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_payment()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  change bigint := collected_by(NEW) - collected_by(OLD);
BEGIN
  IF change <> 0 THEN
    INSERT INTO invoice_tallies VALUES (coalesce(NEW.tenant_id, OLD.tenant_id), gen_random_uuid(),
      coalesce(NEW.invoice_currency, OLD.invoice_currency), 0, 0, 0, 0, 0, change, 0, 0, NULL);
  END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE PROCEDURE public.recount_invoices()
 LANGUAGE sql
AS $procedure$
  DELETE FROM invoice_tallies;
  INSERT INTO invoice_tallies SELECT s.tenant_id, gen_random_uuid(), s.currency, sum(paid), sum(cancelled), sum(issued),
    sum(invoiced), sum(credited), sum(collected), sum(outstanding), sum(s.amount_paid), s.seen_by::text::tsquery[]
    FROM invoices i, share_of(i, 1) s GROUP BY 1, 3, s.seen_by::text;
  INSERT INTO invoice_tallies SELECT tenant_id, gen_random_uuid(), invoice_currency, 0, 0, 0, 0, 0, sum(collected_by(p)), 0,
    0, NULL FROM payments p GROUP BY 1, 3;
$procedure$;
CREATE OR REPLACE FUNCTION public.count_seen_aboard(container uuid, tokens tsvector)
 RETURNS integer
 LANGUAGE plpgsql
 STABLE PARALLEL SAFE STRICT SECURITY DEFINER COST 1
 SET search_path TO 'public', 'pg_temp'
AS $function$BEGIN RETURN (
  SELECT count(*) FROM container_customers a WHERE tenant_id = (SELECT current_tenant()) AND container_id = container
    AND (SELECT tokens @@ ALL(seen_by) FROM containers WHERE tenant_id = (SELECT current_tenant()) AND id = container)
    AND ((SELECT tokens @@ ALL(wholly_seen_by) FROM customers WHERE tenant_id = a.tenant_id AND id = a.customer_id)
      OR branch_sees_aboard(container, customer_id, tokens))
); END$function$;
CREATE OR REPLACE FUNCTION public.paid_outside_branch(payment uuid, tokens tsvector)
 RETURNS bigint
 LANGUAGE plpgsql
 STABLE PARALLEL SAFE STRICT SECURITY DEFINER COST 1
 SET search_path TO 'public', 'pg_temp'
AS $function$BEGIN RETURN (
  SELECT coalesce(sum(amount) FILTER (WHERE NOT tokens @@ ALL(
    (SELECT seen_by FROM invoices i WHERE i.tenant_id = a.tenant_id AND i.id = a.invoice_id)::tsquery[])), 0)
  FROM allocations a WHERE tenant_id = (SELECT current_tenant()) AND payment_id = payment
); END$function$;
CREATE OR REPLACE PROCEDURE public.define_rule_trigger(IN name text, IN body text)
 LANGUAGE plpgsql
AS $procedure$
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %1$I() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp
       SET plan_cache_mode = force_generic_plan AS %2$L;
     REVOKE EXECUTE ON FUNCTION %1$I() FROM PUBLIC',
    name, body);
END $procedure$;
CREATE OR REPLACE FUNCTION public.fold_tallies(tenant uuid)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
DECLARE
  repeated uuid[] := ARRAY(SELECT unnest(array_agg(id)) FROM tallies WHERE tenant_id = tenant
    GROUP BY figure, status, user_id, seen_by HAVING count(*) > 1);
BEGIN
  WITH folded AS (
    DELETE FROM tallies WHERE tenant_id = tenant
      AND id = ANY(ARRAY(SELECT id FROM tallies WHERE tenant_id = tenant AND id = ANY(repeated) FOR UPDATE SKIP LOCKED))
    RETURNING *)
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT tenant, figure, status, user_id, seen_by, sum(count) FROM folded GROUP BY 2, 3, 4, 5 HAVING sum(count) <> 0;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_statement(records text, rule text, entries text, sign text DEFAULT '1'::text)
 RETURNS text
 LANGUAGE sql
 STABLE
RETURN format('
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (%2$s)::text::tsquery[], sum(%4$s)
  FROM %1$s, LATERAL (%3$s) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (%2$s)::text HAVING sum(%4$s) <> 0;'::text, records, rule, entries, sign);
CREATE OR REPLACE PROCEDURE public.tally_inserts(IN source regclass, IN statement text)
 LANGUAGE plpgsql
AS $procedure$
BEGIN
  CALL define_rule_trigger('tally_new_' || source, format($body$
BEGIN%s
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $body$, statement));
  EXECUTE format('CREATE TRIGGER tally_new AFTER INSERT ON %1$s REFERENCING NEW TABLE AS new_rows
    FOR EACH STATEMENT EXECUTE FUNCTION tally_new_%1$s()', source);
END $procedure$;
CREATE OR REPLACE PROCEDURE public.tally_records(IN source regclass, IN inputs text, IN own text, IN parts text DEFAULT NULL::text, IN rule text DEFAULT 'r.seen_by'::text)
 LANGUAGE plpgsql
AS $procedure$
DECLARE
  entries text := concat_ws(E'\n    UNION ALL ', own, parts);
BEGIN
  CALL tally_inserts(source, tally_statement('new_rows r', rule, own));

  CALL define_rule_trigger('tally_changed_' || source, format($body$
BEGIN
  IF TG_OP = 'DELETE' AND (SELECT deleted_at IS NOT NULL FROM tenants WHERE id = OLD.tenant_id) THEN RETURN OLD; END IF;%s
  RETURN OLD;
END $body$, tally_statement(
    $rows$(SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r$rows$, rule, entries, 'r.sign')));
  EXECUTE format('CREATE TRIGGER tally_changed AFTER UPDATE ON %1$s FOR EACH ROW
    WHEN ((%2$s) IS DISTINCT FROM (%3$s)) EXECUTE FUNCTION tally_changed_%1$s()',
    source, regexp_replace(inputs, '\w+', 'OLD.\&', 'g'), regexp_replace(inputs, '\w+', 'NEW.\&', 'g'));
  -- Before, so that its parts are still there.
  EXECUTE format('CREATE TRIGGER tally_deleted BEFORE DELETE ON %1$s FOR EACH ROW EXECUTE FUNCTION tally_changed_%1$s()', source);

  EXECUTE format('CREATE PROCEDURE count_all_%s() LANGUAGE sql AS %L', source, tally_statement(source || ' r', rule, entries));
END $procedure$;
CREATE OR REPLACE FUNCTION public.lane_rule(origin_port text, destination_port text)
 RETURNS tsquery[]
 LANGUAGE sql
 STABLE
RETURN ARRAY[any_of(ARRAY[origin_port, destination_port])];
CREATE OR REPLACE PROCEDURE public.recount_tallies()
 LANGUAGE plpgsql
 SET jit TO 'off'
AS $procedure$
DECLARE
  source text;
BEGIN
  DELETE FROM tallies;
  FOR source IN SELECT tgrelid::regclass FROM pg_trigger WHERE tgname = 'tally_changed' LOOP
    EXECUTE format('CALL count_all_%s()', source);
  END LOOP;
  CALL recount_invoices();
END $procedure$;
CREATE OR REPLACE FUNCTION public.refresh_uninvoiced(tenant uuid, ids uuid[])
 RETURNS void
 LANGUAGE plpgsql
AS $function$
BEGIN
  DELETE FROM uninvoiced_pieces WHERE tenant_id = tenant AND piece_id = ANY(ids);
  INSERT INTO uninvoiced_pieces (tenant_id, piece_id, shipment_id, shipment_created_at)
  SELECT tenant, id, shipment_id, (SELECT created_at FROM shipments WHERE tenant_id = tenant AND id = p.shipment_id)
  FROM pieces p WHERE tenant_id = tenant AND id = ANY(ids) AND (SELECT issued_at FROM invoices WHERE tenant_id = tenant
    AND id = (SELECT invoice_id FROM billed_pieces WHERE tenant_id = tenant AND piece_id = p.id)) IS NULL
  ON CONFLICT DO NOTHING;
END $function$;
CREATE OR REPLACE FUNCTION public.set_rule_of_containers()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  PERFORM FROM containers WHERE tenant_id = NEW.tenant_id AND id = NEW.id FOR KEY SHARE;
  NEW.seen_by := rule_of(NEW);
  RETURN NEW;
END $function$;
CREATE OR REPLACE FUNCTION public.set_rule_of_invoices()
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
CREATE OR REPLACE FUNCTION public.set_rule_of_payments()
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
CREATE OR REPLACE FUNCTION public.set_rule_of_delivery_receipts()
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
CREATE OR REPLACE FUNCTION public.set_rule_of_tickets()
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
CREATE OR REPLACE FUNCTION public.set_rule_of_messages()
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
CREATE OR REPLACE FUNCTION public.set_rule_of_customers()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  IF TG_OP = 'INSERT' THEN
    NEW.seen_by := ARRAY[any_of(ARRAY[NEW.branch_id::text])];
    NEW.wholly_seen_by := NEW.seen_by;
  ELSE
    NEW.seen_by := rule_of(NEW);
    NEW.wholly_seen_by := whole_rule_of(NEW);
  END IF;
  RETURN NEW;
END $function$;
CREATE OR REPLACE FUNCTION public.lock_for_new_lane()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  PERFORM FROM customers c WHERE tenant_id = NEW.tenant_id AND id = NEW.customer_id
    AND NOT covers_lane(c, any_of(ARRAY[NEW.origin_port, NEW.destination_port])) FOR UPDATE;
  RETURN NEW;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_route_ports()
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
    PERFORM refresh_containers(tenant, ARRAY(SELECT id FROM containers WHERE tenant_id = tenant AND route_id = ANY(ids)));
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_cargo_aboard()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT container_id) FROM (
        SELECT tenant_id, shipment_id, container_id, true AS added FROM new_rows) changed
      WHERE container_id IS NOT NULL AND
  (SELECT ARRAY[origin_port, destination_port] FROM shipments WHERE tenant_id = changed.tenant_id AND id = shipment_id)
  IS DISTINCT FROM (SELECT ARRAY[origin_port, destination_port] FROM routes WHERE tenant_id = changed.tenant_id
    AND id = (SELECT route_id FROM containers WHERE tenant_id = changed.tenant_id AND id = changed.container_id)) GROUP BY tenant_id;
    WHEN 'UPDATE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT container_id) FROM (
        SELECT tenant_id, shipment_id, container_id, sum(sign) > 0 AS added
          FROM (SELECT tenant_id, shipment_id, container_id, 1 AS sign FROM new_rows UNION ALL SELECT tenant_id, shipment_id, container_id, -1 FROM old_rows) versions
          GROUP BY tenant_id, shipment_id, container_id HAVING sum(sign) <> 0) changed
      WHERE container_id IS NOT NULL AND
  (SELECT ARRAY[origin_port, destination_port] FROM shipments WHERE tenant_id = changed.tenant_id AND id = shipment_id)
  IS DISTINCT FROM (SELECT ARRAY[origin_port, destination_port] FROM routes WHERE tenant_id = changed.tenant_id
    AND id = (SELECT route_id FROM containers WHERE tenant_id = changed.tenant_id AND id = changed.container_id)) GROUP BY tenant_id;
    WHEN 'DELETE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT container_id) FROM (
        SELECT tenant_id, shipment_id, container_id, false AS added FROM old_rows
          WHERE (SELECT deleted_at IS NULL FROM tenants WHERE tenants.id = tenant_id)) changed
      WHERE container_id IS NOT NULL AND
  (SELECT ARRAY[origin_port, destination_port] FROM shipments WHERE tenant_id = changed.tenant_id AND id = shipment_id)
  IS DISTINCT FROM (SELECT ARRAY[origin_port, destination_port] FROM routes WHERE tenant_id = changed.tenant_id
    AND id = (SELECT route_id FROM containers WHERE tenant_id = changed.tenant_id AND id = changed.container_id)) GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_containers(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_container_rule()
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
    PERFORM refresh_invoices(tenant, ARRAY(SELECT id FROM invoices WHERE tenant_id = tenant AND container_id = ANY(ids)));
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_customer_lanes()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT customer_id) FROM (
        SELECT tenant_id, customer_id, origin_port, destination_port, true AS added FROM new_rows) changed
      WHERE TG_OP <> 'INSERT' OR NOT (SELECT covers_lane(c, any_of(ARRAY[origin_port, destination_port]))
  FROM customers c WHERE tenant_id = changed.tenant_id AND id = customer_id) GROUP BY tenant_id;
    WHEN 'UPDATE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT customer_id) FROM (
        SELECT tenant_id, customer_id, origin_port, destination_port, sum(sign) > 0 AS added
          FROM (SELECT tenant_id, customer_id, origin_port, destination_port, 1 AS sign FROM new_rows UNION ALL SELECT tenant_id, customer_id, origin_port, destination_port, -1 FROM old_rows) versions
          GROUP BY tenant_id, customer_id, origin_port, destination_port HAVING sum(sign) <> 0) changed
      WHERE TG_OP <> 'INSERT' OR NOT (SELECT covers_lane(c, any_of(ARRAY[origin_port, destination_port]))
  FROM customers c WHERE tenant_id = changed.tenant_id AND id = customer_id) GROUP BY tenant_id;
    WHEN 'DELETE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT customer_id) FROM (
        SELECT tenant_id, customer_id, origin_port, destination_port, false AS added FROM old_rows
          WHERE (SELECT deleted_at IS NULL FROM tenants WHERE tenants.id = tenant_id)) changed
      WHERE TG_OP <> 'INSERT' OR NOT (SELECT covers_lane(c, any_of(ARRAY[origin_port, destination_port]))
  FROM customers c WHERE tenant_id = changed.tenant_id AND id = customer_id) GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_customers(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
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
  PERFORM refresh_tickets(tenant, ARRAY(SELECT id FROM tickets WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_whole_rule()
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
        SELECT tenant_id, id, seen_by, wholly_seen_by, sum(sign) > 0 AS added
          FROM (SELECT tenant_id, id, seen_by, wholly_seen_by, 1 AS sign FROM new_rows UNION ALL SELECT tenant_id, id, seen_by, wholly_seen_by, -1 FROM old_rows) versions
          GROUP BY tenant_id, id, seen_by, wholly_seen_by HAVING sum(sign) <> 0) changed
      WHERE true GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_messages(tenant, ARRAY(SELECT id FROM messages WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_invoice_cargo()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT invoice_id) FROM (
        SELECT tenant_id, invoice_id, true AS added FROM new_rows) changed
      WHERE true GROUP BY tenant_id;
    WHEN 'DELETE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT invoice_id) FROM (
        SELECT tenant_id, invoice_id, false AS added FROM old_rows
          WHERE (SELECT deleted_at IS NULL FROM tenants WHERE tenants.id = tenant_id)) changed
      WHERE true GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_invoices(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_invoice_rule()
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
    PERFORM refresh_payments(tenant, ARRAY(SELECT payment_id FROM payment_invoices WHERE tenant_id = tenant AND invoice_id = ANY(ids)
    UNION SELECT payment_id FROM allocations WHERE tenant_id = tenant AND invoice_id = ANY(ids)));
  PERFORM refresh_messages(tenant, ARRAY(SELECT id FROM messages WHERE tenant_id = tenant AND invoice_id = ANY(ids)));
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_customer_invoices()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT customer_id) FROM (
        SELECT tenant_id, customer_id, seen_by, true AS added FROM new_rows) changed
      WHERE (SELECT CASE WHEN added THEN all_of(wholly_seen_by || changed.seen_by) <> wholly_seen_by
    ELSE changed.seen_by && wholly_seen_by END
  FROM customers WHERE tenant_id = changed.tenant_id AND id = customer_id) GROUP BY tenant_id;
    WHEN 'UPDATE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT customer_id) FROM (
        SELECT tenant_id, customer_id, seen_by, sum(sign) > 0 AS added
          FROM (SELECT tenant_id, customer_id, seen_by, 1 AS sign FROM new_rows UNION ALL SELECT tenant_id, customer_id, seen_by, -1 FROM old_rows) versions
          GROUP BY tenant_id, customer_id, seen_by HAVING sum(sign) <> 0) changed
      WHERE (SELECT CASE WHEN added THEN all_of(wholly_seen_by || changed.seen_by) <> wholly_seen_by
    ELSE changed.seen_by && wholly_seen_by END
  FROM customers WHERE tenant_id = changed.tenant_id AND id = customer_id) GROUP BY tenant_id;
    WHEN 'DELETE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT customer_id) FROM (
        SELECT tenant_id, customer_id, seen_by, false AS added FROM old_rows
          WHERE (SELECT deleted_at IS NULL FROM tenants WHERE tenants.id = tenant_id)) changed
      WHERE (SELECT CASE WHEN added THEN all_of(wholly_seen_by || changed.seen_by) <> wholly_seen_by
    ELSE changed.seen_by && wholly_seen_by END
  FROM customers WHERE tenant_id = changed.tenant_id AND id = customer_id) GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_customers(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_payment_invoices()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT payment_id) FROM (
        SELECT tenant_id, payment_id, true AS added FROM new_rows) changed
      WHERE true GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_payments(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_allocations()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT payment_id) FROM (
        SELECT tenant_id, payment_id, invoice_id, true AS added FROM new_rows) changed
      WHERE (SELECT true FROM payment_invoices link
  WHERE link.tenant_id = changed.tenant_id AND link.payment_id = changed.payment_id AND link.invoice_id = changed.invoice_id)
  IS NULL GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_payments(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_receipt_items()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT receipt_id) FROM (
        SELECT tenant_id, receipt_id, true AS added FROM new_rows) changed
      WHERE true GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_delivery_receipts(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_new_shipments()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (lane_rule(r.origin_port, r.destination_port))::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'shipments', NULL, NULL::uuid WHERE r.archived_at IS NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (lane_rule(r.origin_port, r.destination_port))::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_shipments()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  IF TG_OP = 'DELETE' AND (SELECT deleted_at IS NOT NULL FROM tenants WHERE id = OLD.tenant_id) THEN RETURN OLD; END IF;
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (lane_rule(r.origin_port, r.destination_port))::text::tsquery[], sum(r.sign)
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'shipments', NULL, NULL::uuid WHERE r.archived_at IS NULL
    UNION ALL SELECT 'bookings', NULL, NULL FROM bookings
      WHERE tenant_id = r.tenant_id AND shipment_id = r.id AND r.archived_at IS NULL
    UNION ALL (SELECT DISTINCT 'shipments_handled', NULL, author_id FROM shipment_events
      WHERE tenant_id = r.tenant_id AND shipment_id = r.id AND author_id IS NOT NULL)) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (lane_rule(r.origin_port, r.destination_port))::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_shipments()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (lane_rule(r.origin_port, r.destination_port))::text::tsquery[], sum(1)
  FROM shipments r, LATERAL (SELECT 'shipments', NULL, NULL::uuid WHERE r.archived_at IS NULL
    UNION ALL SELECT 'bookings', NULL, NULL FROM bookings
      WHERE tenant_id = r.tenant_id AND shipment_id = r.id AND r.archived_at IS NULL
    UNION ALL (SELECT DISTINCT 'shipments_handled', NULL, author_id FROM shipment_events
      WHERE tenant_id = r.tenant_id AND shipment_id = r.id AND author_id IS NOT NULL)) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (lane_rule(r.origin_port, r.destination_port))::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.tally_new_bookings()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (lane_rule(r.origin_port, r.destination_port))::text::tsquery[], sum(1)
  FROM new_rows part, LATERAL (SELECT * FROM shipments WHERE tenant_id = part.tenant_id AND id = part.shipment_id OFFSET 0) r, LATERAL (SELECT 'bookings', NULL, NULL WHERE r.archived_at IS NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (lane_rule(r.origin_port, r.destination_port))::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_new_shipment_events()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (lane_rule(r.origin_port, r.destination_port))::text::tsquery[], sum(1)
  FROM (SELECT tenant_id, shipment_id, author_id FROM new_rows added WHERE author_id IS NOT NULL GROUP BY 1, 2, 3
    HAVING (SELECT true FROM shipment_events WHERE tenant_id = added.tenant_id AND shipment_id = added.shipment_id
      AND author_id = added.author_id AND id <> ALL(array_agg(added.id)) LIMIT 1) IS NULL) part,
    LATERAL (SELECT * FROM shipments WHERE tenant_id = part.tenant_id AND id = part.shipment_id OFFSET 0) r, LATERAL (SELECT 'shipments_handled', NULL, part.author_id) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (lane_rule(r.origin_port, r.destination_port))::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_new_containers()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'containers', r.status, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_containers()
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
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'containers', r.status, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_containers()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM containers r, LATERAL (SELECT 'containers', r.status, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.tally_new_customers()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'customers', NULL, NULL WHERE r.archived_at IS NULL AND r.merged_into_id IS NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_customers()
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
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'customers', NULL, NULL WHERE r.archived_at IS NULL AND r.merged_into_id IS NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_customers()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM customers r, LATERAL (SELECT 'customers', NULL, NULL WHERE r.archived_at IS NULL AND r.merged_into_id IS NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.tally_new_invoices()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'invoices', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_invoices()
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
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'invoices', NULL, NULL
    UNION ALL SELECT 'credit_notes', NULL, NULL FROM credit_notes WHERE tenant_id = r.tenant_id AND invoice_id = r.id) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_invoices()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM invoices r, LATERAL (SELECT 'invoices', NULL, NULL
    UNION ALL SELECT 'credit_notes', NULL, NULL FROM credit_notes WHERE tenant_id = r.tenant_id AND invoice_id = r.id) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.tally_new_credit_notes()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows part, LATERAL (SELECT * FROM invoices WHERE tenant_id = part.tenant_id AND id = part.invoice_id OFFSET 0) r, LATERAL (SELECT 'credit_notes', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_new_payments()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'payments', NULL,
    CASE WHEN r.status NOT IN ('failed', 'void') AND r.method <> 'opening_balance' THEN r.cashier_id END) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_payments()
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
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'payments', NULL,
    CASE WHEN r.status NOT IN ('failed', 'void') AND r.method <> 'opening_balance' THEN r.cashier_id END) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_payments()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM payments r, LATERAL (SELECT 'payments', NULL,
    CASE WHEN r.status NOT IN ('failed', 'void') AND r.method <> 'opening_balance' THEN r.cashier_id END) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.tally_new_delivery_receipts()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'delivery_receipts', NULL, CASE WHEN r.status IN ('completed', 'partial') THEN r.clerk_id END) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_delivery_receipts()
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
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'delivery_receipts', NULL, CASE WHEN r.status IN ('completed', 'partial') THEN r.clerk_id END) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_delivery_receipts()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM delivery_receipts r, LATERAL (SELECT 'delivery_receipts', NULL, CASE WHEN r.status IN ('completed', 'partial') THEN r.clerk_id END) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.tally_new_tickets()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'tickets', r.status, NULL::uuid) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_tickets()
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
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'tickets', r.status, NULL::uuid
    UNION ALL SELECT 'ticket_replies', NULL, author_id FROM ticket_replies WHERE tenant_id = r.tenant_id AND ticket_id = r.id) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_tickets()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM tickets r, LATERAL (SELECT 'tickets', r.status, NULL::uuid
    UNION ALL SELECT 'ticket_replies', NULL, author_id FROM ticket_replies WHERE tenant_id = r.tenant_id AND ticket_id = r.id) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.tally_new_ticket_replies()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows part, LATERAL (SELECT * FROM tickets WHERE tenant_id = part.tenant_id AND id = part.ticket_id OFFSET 0) r, LATERAL (SELECT 'ticket_replies', NULL, part.author_id) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_new_messages()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM new_rows r, LATERAL (SELECT 'messages', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.tally_changed_messages()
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
  FROM (SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r, LATERAL (SELECT 'messages', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(r.sign) <> 0;
  RETURN OLD;
END $function$;
CREATE OR REPLACE PROCEDURE public.count_all_messages()
 LANGUAGE sql
AS $procedure$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (r.seen_by)::text::tsquery[], sum(1)
  FROM messages r, LATERAL (SELECT 'messages', NULL, NULL) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (r.seen_by)::text HAVING sum(1) <> 0;$procedure$;
CREATE OR REPLACE FUNCTION public.follow_new_pieces()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT id) FROM (
        SELECT tenant_id, id, true AS added FROM new_rows) changed
      WHERE true GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_uninvoiced(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_billed_pieces()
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
    WHEN 'INSERT' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT piece_id) FROM (
        SELECT tenant_id, piece_id, invoice_id, true AS added FROM new_rows) changed
      WHERE (SELECT issued_at IS NOT NULL FROM invoices WHERE tenant_id = changed.tenant_id AND id = invoice_id) GROUP BY tenant_id;
    WHEN 'DELETE' THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT piece_id) FROM (
        SELECT tenant_id, piece_id, invoice_id, false AS added FROM old_rows
          WHERE (SELECT deleted_at IS NULL FROM tenants WHERE tenants.id = tenant_id)) changed
      WHERE (SELECT issued_at IS NOT NULL FROM invoices WHERE tenant_id = changed.tenant_id AND id = invoice_id) GROUP BY tenant_id;
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    PERFORM refresh_uninvoiced(tenant, ids);
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.follow_uninvoiced()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
BEGIN
  PERFORM refresh_uninvoiced(NEW.tenant_id, CASE TG_TABLE_NAME
    WHEN 'invoices' THEN ARRAY(SELECT piece_id FROM billed_pieces WHERE tenant_id = NEW.tenant_id AND invoice_id = NEW.id)
    WHEN 'shipments' THEN ARRAY(SELECT id FROM pieces WHERE tenant_id = NEW.tenant_id AND shipment_id = NEW.id)
    ELSE ARRAY[NEW.id] END);
  RETURN NULL;
END $function$;
REVOKE EXECUTE ON ROUTINE follow_billed_pieces() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE follow_new_pieces() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE follow_uninvoiced() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_containers() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_customers() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_delivery_receipts() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_invoices() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_messages() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_payments() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_shipments() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_changed_tickets() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_bookings() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_containers() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_credit_notes() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_customers() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_delivery_receipts() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_invoices() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_messages() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_payments() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_shipment_events() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_shipments() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_ticket_replies() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE tally_new_tickets() FROM PUBLIC;
ALTER TABLE tallies ENABLE ROW LEVEL SECURITY;
ALTER TABLE uninvoiced_pieces ENABLE ROW LEVEL SECURITY;
ALTER TABLE tallies ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
ALTER TABLE uninvoiced_pieces ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
CREATE POLICY branch ON invoice_tallies AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_branch() IS NULL)) OR (( SELECT branch_tokens() AS branch_tokens) @@ ALL (seen_by))));
CREATE POLICY branch ON tallies AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_branch() IS NULL)) OR (( SELECT branch_tokens() AS branch_tokens) @@ ALL (seen_by))));
CREATE POLICY customer ON tallies AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR false));
CREATE POLICY tenant ON tallies AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE POLICY branch ON uninvoiced_pieces AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT ((current_branch() IS NULL) AND (current_customer() IS NULL))) OR ( SELECT true
   FROM shipments parent
  WHERE (parent.id = uninvoiced_pieces.shipment_id))));
CREATE POLICY customer ON uninvoiced_pieces AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR true));
CREATE POLICY tenant ON uninvoiced_pieces AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE TRIGGER follow_billed_pieces_delete AFTER DELETE ON public.billed_pieces REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION follow_billed_pieces();
CREATE TRIGGER follow_billed_pieces_insert AFTER INSERT ON public.billed_pieces REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION follow_billed_pieces();
CREATE TRIGGER tally_new AFTER INSERT ON public.bookings REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_bookings();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.containers FOR EACH ROW WHEN (((old.seen_by IS DISTINCT FROM new.seen_by) OR (old.status IS DISTINCT FROM new.status))) EXECUTE FUNCTION tally_changed_containers();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.containers FOR EACH ROW EXECUTE FUNCTION tally_changed_containers();
CREATE TRIGGER tally_new AFTER INSERT ON public.containers REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_containers();
CREATE TRIGGER tally_new AFTER INSERT ON public.credit_notes REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_credit_notes();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.customers FOR EACH ROW WHEN ((((old.seen_by IS DISTINCT FROM new.seen_by) OR (old.archived_at IS DISTINCT FROM new.archived_at)) OR (old.merged_into_id IS DISTINCT FROM new.merged_into_id))) EXECUTE FUNCTION tally_changed_customers();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.customers FOR EACH ROW EXECUTE FUNCTION tally_changed_customers();
CREATE TRIGGER tally_new AFTER INSERT ON public.customers REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_customers();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.delivery_receipts FOR EACH ROW WHEN ((((old.seen_by IS DISTINCT FROM new.seen_by) OR (old.status IS DISTINCT FROM new.status)) OR (old.clerk_id IS DISTINCT FROM new.clerk_id))) EXECUTE FUNCTION tally_changed_delivery_receipts();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.delivery_receipts FOR EACH ROW EXECUTE FUNCTION tally_changed_delivery_receipts();
CREATE TRIGGER tally_new AFTER INSERT ON public.delivery_receipts REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_delivery_receipts();
CREATE TRIGGER follow_uninvoiced AFTER UPDATE OF issued_at ON public.invoices FOR EACH ROW EXECUTE FUNCTION follow_uninvoiced();
CREATE TRIGGER tally AFTER INSERT OR DELETE OR UPDATE OF kind, currency, total, amount_credited, amount_paid, amount_due, issued_at, cancelled_at, seen_by, customer_id, branch_id, container_id, shipment_id ON public.invoices FOR EACH ROW EXECUTE FUNCTION tally_invoice();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.invoices FOR EACH ROW WHEN ((old.seen_by IS DISTINCT FROM new.seen_by)) EXECUTE FUNCTION tally_changed_invoices();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.invoices FOR EACH ROW EXECUTE FUNCTION tally_changed_invoices();
CREATE TRIGGER tally_new AFTER INSERT ON public.invoices REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_invoices();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.messages FOR EACH ROW WHEN ((old.seen_by IS DISTINCT FROM new.seen_by)) EXECUTE FUNCTION tally_changed_messages();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.messages FOR EACH ROW EXECUTE FUNCTION tally_changed_messages();
CREATE TRIGGER tally_new AFTER INSERT ON public.messages REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_messages();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.payments FOR EACH ROW WHEN (((((old.seen_by IS DISTINCT FROM new.seen_by) OR (old.status IS DISTINCT FROM new.status)) OR (old.method IS DISTINCT FROM new.method)) OR (old.cashier_id IS DISTINCT FROM new.cashier_id))) EXECUTE FUNCTION tally_changed_payments();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.payments FOR EACH ROW EXECUTE FUNCTION tally_changed_payments();
CREATE TRIGGER tally_new AFTER INSERT ON public.payments REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_payments();
CREATE TRIGGER follow_new_pieces_insert AFTER INSERT ON public.pieces REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION follow_new_pieces();
CREATE TRIGGER follow_uninvoiced AFTER UPDATE OF shipment_id ON public.pieces FOR EACH ROW EXECUTE FUNCTION follow_uninvoiced();
CREATE TRIGGER tally_new AFTER INSERT ON public.shipment_events REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_shipment_events();
CREATE TRIGGER follow_uninvoiced AFTER UPDATE OF created_at ON public.shipments FOR EACH ROW EXECUTE FUNCTION follow_uninvoiced();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.shipments FOR EACH ROW WHEN ((((old.origin_port IS DISTINCT FROM new.origin_port) OR (old.destination_port IS DISTINCT FROM new.destination_port)) OR (old.archived_at IS DISTINCT FROM new.archived_at))) EXECUTE FUNCTION tally_changed_shipments();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.shipments FOR EACH ROW EXECUTE FUNCTION tally_changed_shipments();
CREATE TRIGGER tally_new AFTER INSERT ON public.shipments REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_shipments();
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.tallies FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
CREATE TRIGGER tally_new AFTER INSERT ON public.ticket_replies REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_ticket_replies();
CREATE TRIGGER tally_changed AFTER UPDATE ON public.tickets FOR EACH ROW WHEN (((old.seen_by IS DISTINCT FROM new.seen_by) OR (old.status IS DISTINCT FROM new.status))) EXECUTE FUNCTION tally_changed_tickets();
CREATE TRIGGER tally_deleted BEFORE DELETE ON public.tickets FOR EACH ROW EXECUTE FUNCTION tally_changed_tickets();
CREATE TRIGGER tally_new AFTER INSERT ON public.tickets REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION tally_new_tickets();
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.uninvoiced_pieces FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
GRANT SELECT ON tallies TO pg_database_owner;
GRANT SELECT ON uninvoiced_pieces TO pg_database_owner;

INSERT INTO uninvoiced_pieces (tenant_id, piece_id, shipment_id, shipment_created_at)
SELECT tenant_id, id, shipment_id, (SELECT created_at FROM shipments s WHERE (s.tenant_id, s.id) = (p.tenant_id, p.shipment_id))
FROM (
  SELECT tenant_id, id, shipment_id FROM pieces
  WHERE NOT EXISTS (SELECT FROM billed_pieces b WHERE (b.tenant_id, b.piece_id) = (pieces.tenant_id, pieces.id))
  UNION ALL
  SELECT pieces.tenant_id, pieces.id, pieces.shipment_id FROM invoices i
    JOIN billed_pieces b ON (b.tenant_id, b.invoice_id) = (i.tenant_id, i.id)
    JOIN pieces ON (pieces.tenant_id, pieces.id) = (b.tenant_id, b.piece_id)
  WHERE i.issued_at IS NULL) p;

CALL recount_tallies();
ANALYZE tallies, uninvoiced_pieces;

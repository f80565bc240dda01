DROP TRIGGER audit_update ON customers;
DROP TRIGGER audit_insert ON customers;
DROP TRIGGER audit_delete ON customers;

-- AlterTable
ALTER TABLE "customers" ADD COLUMN     "former_marks" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "shipping_mark" TEXT;

-- CreateTable
CREATE TABLE "parcels" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "id" UUID NOT NULL,
    "customer_id" UUID NOT NULL,
    "courier_number" TEXT NOT NULL,
    "description" TEXT,
    "bare_key" TEXT NOT NULL DEFAULT '',
    "status" TEXT NOT NULL DEFAULT 'expected',
    "shipment_id" UUID,
    "arrived_at" TIMESTAMPTZ(3),
    "version" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "parcels_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateTable
CREATE TABLE "origin_warehouses" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "port" TEXT NOT NULL,
    "language" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "contact_name" TEXT,
    "phone" TEXT,
    "hours" TEXT,
    "notes" TEXT,
    "version" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "origin_warehouses_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateIndex
CREATE INDEX "parcels_tenant_id_bare_key_idx" ON "parcels"("tenant_id", "bare_key");

-- CreateIndex
CREATE INDEX "parcels_tenant_id_status_created_at_id_idx" ON "parcels"("tenant_id", "status", "created_at", "id");

-- CreateIndex
CREATE INDEX "parcels_tenant_id_customer_id_created_at_id_idx" ON "parcels"("tenant_id", "customer_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "parcels_tenant_id_created_at_id_idx" ON "parcels"("tenant_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "parcels_tenant_id_shipment_id_idx" ON "parcels"("tenant_id", "shipment_id");

-- AddForeignKey
ALTER TABLE "parcels" ADD CONSTRAINT "parcels_tenant_id_customer_id_fkey" FOREIGN KEY ("tenant_id", "customer_id") REFERENCES "customers"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "parcels" ADD CONSTRAINT "parcels_tenant_id_shipment_id_fkey" FOREIGN KEY ("tenant_id", "shipment_id") REFERENCES "shipments"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "origin_warehouses" ADD CONSTRAINT "origin_warehouses_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE RESTRICT ON UPDATE RESTRICT;

ALTER TABLE origin_warehouses ADD CHECK ((language = ANY (ARRAY['zh'::text, 'ar'::text, 'tr'::text, 'en'::text, 'fr'::text])));
ALTER TABLE parcels ADD CHECK ((status = ANY (ARRAY['expected'::text, 'arrived'::text])));
CREATE OR REPLACE FUNCTION public.to_bare_key(typed text)
 RETURNS text
 LANGUAGE sql
 IMMUTABLE PARALLEL SAFE STRICT
RETURN upper(CASE WHEN (octet_length(typed) = length(typed)) THEN translate(typed, chr(9) || chr(10) || chr(13) || ' !"#$%&''()*+,-./:;<=>?@[\]^_`{|}~'::text, ''::text) ELSE regexp_replace(translate(NORMALIZE(typed, NFKC), '٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹'::text, '01234567890123456789'::text), '[\u0001-\u002f\u003a-\u0040\u005b-\u0060\u007b-\u00bf\u061c\u0640\u2000-\u206f\u2212\ufeff]'::text, ''::text, 'g'::text) END);
CREATE OR REPLACE FUNCTION public.to_bare_keys(typed text[])
 RETURNS text[]
 LANGUAGE plpgsql
 IMMUTABLE PARALLEL SAFE STRICT
AS $function$
BEGIN
  RETURN ARRAY(SELECT public.to_bare_key(unnest(typed)));
END $function$;
CREATE OR REPLACE FUNCTION public.customer_with_mark(mark text)
 RETURNS uuid
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
DECLARE
  tenant uuid := current_tenant();
  wanted text := to_bare_key(mark);
BEGIN
  RETURN coalesce(
    (SELECT id FROM customers
      WHERE tenant_id = tenant AND merged_into_id IS NULL AND to_bare_key(coalesce(shipping_mark, code)) = wanted),
    (SELECT (array_agg(id))[1] FROM customers WHERE tenant_id = tenant AND merged_into_id IS NULL
      AND former_marks <> '{}' AND to_bare_keys(former_marks) @> ARRAY[wanted]));
END $function$;
CREATE OR REPLACE FUNCTION public.erase_copies_of_customers(ids uuid[], placeholder text)
 RETURNS void
 LANGUAGE plpgsql
AS $function$
DECLARE
  tenant uuid := current_tenant();
  personal text[] := '{email, phone, other_phones, company, location, address, tax_number, notes, shipping_mark}';
  names text[] := as_json_strings(past_values(ids, '{name}'));
  others text[] := as_json_strings(past_values(ids, personal));
  addresses text[] := past_values(ids, '{email, phone}');
  record_ids uuid[];
  codes text[];
BEGIN
  IF ids = '{}' THEN RETURN; END IF;
  SELECT array_agg(id), array_agg(code) INTO record_ids, codes FROM records_of(ids);
  -- A merged contact's records are another customer's by now, but the log still says whose they were.
  record_ids := record_ids || ARRAY(
    SELECT made.record_id FROM audit_changes contact
      JOIN audit_changes made ON made.tenant_id = tenant AND made.entry_id = contact.entry_id
    WHERE contact.tenant_id = tenant AND contact.record_id = ANY(ids) AND contact.table_name = 'customers'
      AND made.fields->'customer_id'->>0 = contact.record_id::text);
  codes := codes || ARRAY(SELECT label FROM audit_changes
    WHERE tenant_id = tenant AND record_id = ANY(record_ids) AND table_name IN ('shipments', 'tickets'));

  UPDATE audit_entries SET input = '{}' WHERE tenant_id = tenant AND record_id = ANY(ids) AND action <> 'customers.merge';
  UPDATE audit_entries SET input = reason_alone(input) WHERE tenant_id = tenant AND id IN (
    SELECT entry_id FROM audit_changes
    WHERE tenant_id = tenant AND record_id = ANY(ids) AND table_name = 'customers' AND operation = 'create'
    UNION ALL SELECT id FROM audit_entries
    WHERE tenant_id = tenant AND record_id = ANY(record_ids) AND holds_any(input, names || others)
    UNION ALL SELECT e.id FROM pickup_requests p JOIN audit_entries e
      ON e.tenant_id = tenant AND e.record_id IN (p.id, p.shipment_id) AND starts_with(e.action, 'pickups.')
    WHERE p.tenant_id = tenant AND p.customer_id = ANY(ids));
  UPDATE audit_changes SET label = NULL, fields = fields - 'name' - personal
  WHERE tenant_id = tenant AND record_id = ANY(ids) AND table_name = 'customers';

  UPDATE idempotency_keys SET response = NULL WHERE tenant_id = tenant AND holds_any(response, ids::text[]);
  UPDATE webhook_deliveries SET reply_body = NULL, body = replace_members(
      replace_members(body, '"(?:customer_)?name":', names, to_json(placeholder)::text),
      '"(?:' || array_to_string(personal, '|') || ')":', others, 'null')
  WHERE tenant_id = tenant AND holds_any(body, ids::text[]);

  UPDATE notifications SET details = details || jsonb_build_object('customer', placeholder)
  WHERE tenant_id = tenant AND details ? 'customer' AND details#>>'{records,0,id}' = ANY(record_ids::text[]);
  UPDATE messages SET subject = regexp_replace(subject, ' · .* · ', ' · ' || placeholder || ' · '),
    search_text = lower(recipient || ' ' || number_in_subject(subject))
  WHERE tenant_id = tenant AND customer_id IS NULL AND number_in_subject(subject) = ANY(codes);
  PERFORM blank_messages(ARRAY(SELECT id FROM messages WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  DELETE FROM opt_outs WHERE tenant_id = tenant AND recipient IN (SELECT unnest(abandoned_addresses(addresses)));
END $function$;
CREATE OR REPLACE FUNCTION public.drop_off_stands(d drop_offs)
 RETURNS boolean
 LANGUAGE plpgsql
 STABLE
AS $function$
DECLARE
  first_id uuid := rpad(lpad(to_hex((extract(epoch FROM d.recorded_at) * 1000)::bigint), 12, '0'), 32, '0');
BEGIN
  RETURN EXISTS (SELECT FROM shipments WHERE tenant_id = d.tenant_id AND id = d.shipment_id
      AND (archived_at IS NULL OR status = 'delivered'))
    AND EXISTS (SELECT FROM pieces p WHERE tenant_id = d.tenant_id AND shipment_id = d.shipment_id
      AND coalesce(last_stage, status) NOT IN ('booked', 'cancelled')
      AND (drop_off_id = d.id OR id > first_id AND coalesce(
        (SELECT recorded_at < d.recorded_at FROM drop_offs WHERE tenant_id = p.tenant_id AND id = p.drop_off_id), true)));
END $function$;
CREATE OR REPLACE FUNCTION public.drop_offs_of(p parcels)
 RETURNS TABLE(shipment uuid, customer uuid, received_at timestamp with time zone)
 LANGUAGE plpgsql
 STABLE
AS $function$
BEGIN
  RETURN QUERY SELECT d.shipment_id,
    (SELECT customer_id FROM shipments s WHERE s.tenant_id = d.tenant_id AND s.id = d.shipment_id), d.occurred_at
  FROM drop_offs d
  WHERE d.tenant_id = p.tenant_id AND d.supplier_reference IS NOT NULL AND to_bare_key(d.supplier_reference) = p.bare_key
    AND d.occurred_at > p.created_at - interval '90 days' AND drop_off_stands(d);
END $function$;
CREATE OR REPLACE FUNCTION public.set_arrival()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
BEGIN
  NEW.bare_key := to_bare_key(NEW.courier_number);
  SELECT shipment, received_at INTO NEW.shipment_id, NEW.arrived_at FROM drop_offs_of(NEW)
  WHERE customer = NEW.customer_id ORDER BY received_at LIMIT 1;
  NEW.status := CASE WHEN FOUND THEN 'arrived' ELSE 'expected' END;
  RETURN NEW;
END $function$;
CREATE OR REPLACE FUNCTION public.refresh_parcels()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  shipment uuid := to_jsonb(NEW)->>TG_ARGV[0];
  stale uuid[] := ARRAY(SELECT id FROM parcels WHERE tenant_id = NEW.tenant_id AND bare_key = ANY(ARRAY(
    SELECT to_bare_key(supplier_reference) FROM drop_offs WHERE tenant_id = NEW.tenant_id AND shipment_id = shipment)));
BEGIN
  IF stale <> '{}' THEN UPDATE parcels SET arrived_at = NULL WHERE tenant_id = NEW.tenant_id AND id = ANY(stale); END IF;
  RETURN NULL;
END $function$;
CREATE OR REPLACE FUNCTION public.is_contested(p parcels)
 RETURNS boolean
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
BEGIN
  IF current_customer() IS NOT NULL OR p.tenant_id IS DISTINCT FROM current_tenant() THEN RETURN NULL; END IF;
  IF p.status <> 'expected' THEN RETURN false; END IF;
  RETURN EXISTS (SELECT FROM parcels
      WHERE tenant_id = p.tenant_id AND bare_key = p.bare_key AND customer_id <> p.customer_id AND status = 'expected')
    OR EXISTS (SELECT FROM drop_offs_of(p))
    OR coalesce(customer_with_mark(p.courier_number) <> p.customer_id, false);
END $function$;
CREATE OR REPLACE FUNCTION public.ids_with_courier_number(number text)
 RETURNS uuid[]
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
DECLARE
  tenant uuid := current_tenant();
  wanted text := nullif(to_bare_key(number), '');
BEGIN
  RETURN ARRAY(
    SELECT id FROM parcels WHERE tenant_id = tenant AND bare_key = wanted AND status = 'expected'
    UNION ALL SELECT id FROM unclaimed_cargo
    WHERE tenant_id = tenant AND supplier_reference IS NOT NULL AND to_bare_key(supplier_reference) = wanted
    UNION ALL SELECT unnest(ARRAY[id, shipment_id]) FROM drop_offs
    WHERE tenant_id = tenant AND supplier_reference IS NOT NULL AND to_bare_key(supplier_reference) = wanted
    LIMIT 2000);
END $function$;
REVOKE EXECUTE ON ROUTINE refresh_parcels() FROM PUBLIC;
REVOKE EXECUTE ON ROUTINE set_arrival() FROM PUBLIC;
ALTER TABLE origin_warehouses ENABLE ROW LEVEL SECURITY;
ALTER TABLE parcels ENABLE ROW LEVEL SECURITY;
ALTER TABLE origin_warehouses ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
ALTER TABLE parcels ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
CREATE POLICY branch ON origin_warehouses AS RESTRICTIVE FOR ALL TO PUBLIC
  USING (true);
CREATE POLICY customer ON origin_warehouses AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR true));
CREATE POLICY tenant ON origin_warehouses AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE POLICY branch ON parcels AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_branch() IS NULL)) OR ( SELECT true
   FROM customers parent
  WHERE (parent.id = parcels.customer_id))));
CREATE POLICY customer ON parcels AS RESTRICTIVE FOR ALL TO PUBLIC
  USING (((customer_id >= first_customer()) AND (customer_id <= last_customer())));
CREATE POLICY tenant ON parcels AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE TRIGGER audit_delete AFTER DELETE ON public.customers REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'id', 'id', 'name', 'code', 'shipping_mark', 'name', 'email', 'phone', 'other_phones', 'type', 'company', 'location', 'address', 'tax_number', 'notes', 'language', 'base_price', 'credit_terms_days', 'tax_exempt', 'confirmed', 'user_id', 'archived_at');
CREATE TRIGGER audit_insert AFTER INSERT ON public.customers REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'id', 'id', 'name', 'code', 'shipping_mark', 'name', 'email', 'phone', 'other_phones', 'type', 'company', 'location', 'address', 'tax_number', 'notes', 'language', 'base_price', 'credit_terms_days', 'tax_exempt', 'confirmed', 'user_id', 'archived_at');
CREATE TRIGGER audit_update AFTER UPDATE ON public.customers REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'id', 'id', 'name', 'code', 'shipping_mark', 'name', 'email', 'phone', 'other_phones', 'type', 'company', 'location', 'address', 'tax_number', 'notes', 'language', 'base_price', 'credit_terms_days', 'tax_exempt', 'confirmed', 'user_id', 'archived_at');
CREATE CONSTRAINT TRIGGER refresh_parcels AFTER INSERT ON public.drop_offs DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.supplier_reference IS NOT NULL)) EXECUTE FUNCTION refresh_parcels('shipment_id');
CREATE TRIGGER audit_delete AFTER DELETE ON public.origin_warehouses REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('company', 'tenant_id', 'id', 'name', 'name', 'port', 'language', 'address', 'contact_name', 'phone', 'hours', 'notes');
CREATE TRIGGER audit_insert AFTER INSERT ON public.origin_warehouses REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('company', 'tenant_id', 'id', 'name', 'name', 'port', 'language', 'address', 'contact_name', 'phone', 'hours', 'notes');
CREATE TRIGGER audit_update AFTER UPDATE ON public.origin_warehouses REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('company', 'tenant_id', 'id', 'name', 'name', 'port', 'language', 'address', 'contact_name', 'phone', 'hours', 'notes');
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.origin_warehouses FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
CREATE TRIGGER audit_delete AFTER DELETE ON public.parcels REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'customer_id', 'id', 'courier_number', 'courier_number');
CREATE TRIGGER audit_insert AFTER INSERT ON public.parcels REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'customer_id', 'id', 'courier_number', 'courier_number');
CREATE TRIGGER audit_update AFTER UPDATE ON public.parcels REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'customer_id', 'id', 'courier_number', 'courier_number');
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.parcels FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
CREATE TRIGGER set_arrival BEFORE INSERT OR UPDATE ON public.parcels FOR EACH ROW EXECUTE FUNCTION set_arrival();
CREATE CONSTRAINT TRIGGER refresh_parcels AFTER UPDATE ON public.shipments DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (((old.customer_id <> new.customer_id) OR (old.archived_at IS DISTINCT FROM new.archived_at) OR (old.piece_count > new.piece_count) OR ((old.status <> new.status) AND (ARRAY[old.status, new.status] && '{booked,cancelled}'::text[])))) EXECUTE FUNCTION refresh_parcels('id');
GRANT DELETE, INSERT, SELECT, UPDATE ON origin_warehouses TO pg_database_owner;
GRANT DELETE, INSERT, SELECT, UPDATE ON parcels TO pg_database_owner;

-- A customer's mark is their code, so no row is rewritten unless its code has no letter or digit, or differs from an
-- earlier customer's only in its separators.
UPDATE customers c SET shipping_mark = own.mark, search_text = search_text || ' ' || lower(own.mark)
FROM (
  SELECT tenant_id, id, key, code || '-' || translate(left(md5(id::text), 5), '0123456789abcdef', 'GHJKMNPQRSABCDEF') AS mark,
    row_number() OVER (PARTITION BY tenant_id, key ORDER BY created_at, id) AS place
  FROM customers, to_bare_key(code) key WHERE merged_into_id IS NULL) own
WHERE (c.tenant_id, c.id) = (own.tenant_id, own.id) AND (own.place > 1 OR own.key = '');

CREATE UNIQUE INDEX customers_mark_key ON customers (tenant_id, to_bare_key(coalesce(shipping_mark, code)))
  WHERE merged_into_id IS NULL;

-- The codes of merged customers lead to their survivors.
WITH RECURSIVE passed AS (
  SELECT tenant_id, merged_into_id AS id, code FROM customers WHERE merged_into_id IS NOT NULL
  UNION SELECT tenant_id, c.merged_into_id, passed.code FROM passed JOIN customers c USING (tenant_id, id)
  WHERE c.merged_into_id IS NOT NULL)
UPDATE customers c SET former_marks = merged.codes
FROM (SELECT tenant_id, id, array_agg(code) AS codes FROM passed GROUP BY 1, 2) merged
WHERE (c.tenant_id, c.id) = (merged.tenant_id, merged.id);

UPDATE customers SET merged_records = merged_records || '{"parcels": []}' WHERE merged_records IS NOT NULL;

CREATE INDEX customers_former_marks ON customers USING gin (to_bare_keys(former_marks)) WHERE former_marks <> '{}';
CREATE INDEX drop_offs_courier_number ON drop_offs (tenant_id, to_bare_key(supplier_reference))
  WHERE supplier_reference IS NOT NULL;
CREATE INDEX unclaimed_cargo_courier_number ON unclaimed_cargo (tenant_id, to_bare_key(supplier_reference))
  WHERE supplier_reference IS NOT NULL;

DROP TRIGGER audit_update ON bookings;
DROP TRIGGER audit_insert ON bookings;
DROP TRIGGER audit_delete ON bookings;

-- AlterTable
ALTER TABLE "bookings" ADD COLUMN     "quote_id" UUID,
ADD COLUMN     "quote_number" TEXT;

-- CreateTable
CREATE TABLE "quotes" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "id" UUID NOT NULL,
    "quote_number" TEXT NOT NULL,
    "customer_id" UUID,
    "contact_name" TEXT,
    "contact_phone" TEXT,
    "contact_email" TEXT,
    "type" TEXT NOT NULL,
    "origin_port" TEXT NOT NULL,
    "destination_port" TEXT NOT NULL,
    "insured" BOOLEAN NOT NULL DEFAULT false,
    "items" JSONB NOT NULL,
    "terms" JSONB NOT NULL,
    "price" JSONB NOT NULL,
    "currency" TEXT NOT NULL,
    "total" BIGINT NOT NULL,
    "valid_until" DATE NOT NULL,
    "withdrawn_at" TIMESTAMPTZ(3),
    "token_hash" TEXT NOT NULL,
    "sealed_token" TEXT,
    "search_text" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "quotes_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateIndex
CREATE UNIQUE INDEX "quotes_token_hash_key" ON "quotes"("token_hash");

-- CreateIndex
CREATE INDEX "quotes_tenant_id_created_at_id_idx" ON "quotes"("tenant_id", "created_at", "id");

-- CreateIndex
CREATE INDEX "quotes_tenant_id_valid_until_id_idx" ON "quotes"("tenant_id", "valid_until", "id");

-- CreateIndex
CREATE INDEX "quotes_tenant_id_customer_id_idx" ON "quotes"("tenant_id", "customer_id");

-- CreateIndex
CREATE INDEX "quotes_search_text_idx" ON "quotes" USING GIN ("search_text" gin_trgm_ops) WITH (gin_pending_list_limit = 256);

-- CreateIndex
CREATE UNIQUE INDEX "quotes_tenant_id_quote_number_key" ON "quotes"("tenant_id", "quote_number");

-- CreateIndex
CREATE UNIQUE INDEX "bookings_tenant_id_quote_id_key" ON "bookings"("tenant_id", "quote_id");

-- AddForeignKey
ALTER TABLE "bookings" ADD CONSTRAINT "bookings_tenant_id_quote_id_fkey" FOREIGN KEY ("tenant_id", "quote_id") REFERENCES "quotes"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_tenant_id_customer_id_fkey" FOREIGN KEY ("tenant_id", "customer_id") REFERENCES "customers"("tenant_id", "id") ON DELETE CASCADE ON UPDATE RESTRICT;

ALTER TABLE quotes ADD CHECK ((type = ANY (ARRAY['goods'::text, 'cars'::text])));
CREATE OR REPLACE FUNCTION public.outcome_of_quote(wanted uuid)
 RETURNS text
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
BEGIN
  RETURN (
    SELECT CASE WHEN s.status = 'cancelled' OR (s.status = 'booked' AND s.archived_at IS NOT NULL)
      THEN 'cancelled' ELSE 'won' END
    FROM bookings b JOIN shipments s ON (s.tenant_id, s.id) = (b.tenant_id, b.shipment_id)
    WHERE b.tenant_id = (SELECT current_tenant()) AND b.quote_id = wanted);
END $function$;
CREATE OR REPLACE FUNCTION public.forget_prospect()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
BEGIN
  UPDATE audit_entries SET input = '{}'
  WHERE tenant_id = OLD.tenant_id AND record_id = OLD.id AND strpos(input, '"contact":{') > 0;
  UPDATE idempotency_keys SET response = NULL
  WHERE TG_OP = 'UPDATE' AND tenant_id = OLD.tenant_id AND strpos(response, OLD.id::text) > 0;
  RETURN NULL;
END $function$;
REVOKE EXECUTE ON ROUTINE forget_prospect() FROM PUBLIC;
ALTER TABLE quotes ENABLE ROW LEVEL SECURITY;
ALTER TABLE quotes ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
CREATE POLICY branch ON quotes AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_branch() IS NULL)) OR (((destination_port = ANY (( SELECT branch_ports() AS branch_ports)::text[])) OR (origin_port = ANY (( SELECT branch_ports() AS branch_ports)::text[]))) AND ((customer_id IS NULL) OR ( SELECT true
   FROM customers parent
  WHERE (parent.id = quotes.customer_id))))));
CREATE POLICY customer ON quotes AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR (customer_id = ( SELECT current_customer() AS current_customer))));
CREATE POLICY tenant ON quotes AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE TRIGGER audit_delete AFTER DELETE ON public.bookings REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('shipment', 'shipment_id', 'shipment_id', '', 'source', 'container_id', 'equipment', 'cancel_reason', 'confirmed_at', 'quote_number');
CREATE TRIGGER audit_insert AFTER INSERT ON public.bookings REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('shipment', 'shipment_id', 'shipment_id', '', 'source', 'container_id', 'equipment', 'cancel_reason', 'confirmed_at', 'quote_number');
CREATE TRIGGER audit_update AFTER UPDATE ON public.bookings REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('shipment', 'shipment_id', 'shipment_id', '', 'source', 'container_id', 'equipment', 'cancel_reason', 'confirmed_at', 'quote_number');
CREATE TRIGGER audit_delete AFTER DELETE ON public.quotes REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('quote', 'id', 'id', 'quote_number', 'quote_number', 'customer_id', 'type', 'origin_port', 'destination_port', 'insured', 'currency', 'total', 'valid_until', 'withdrawn_at');
CREATE TRIGGER audit_insert AFTER INSERT ON public.quotes REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('quote', 'id', 'id', 'quote_number', 'quote_number', 'customer_id', 'type', 'origin_port', 'destination_port', 'insured', 'currency', 'total', 'valid_until', 'withdrawn_at');
CREATE TRIGGER audit_update AFTER UPDATE ON public.quotes REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('quote', 'id', 'id', 'quote_number', 'quote_number', 'customer_id', 'type', 'origin_port', 'destination_port', 'insured', 'currency', 'total', 'valid_until', 'withdrawn_at');
CREATE TRIGGER forget_cleared AFTER UPDATE OF contact_name, contact_phone, contact_email ON public.quotes FOR EACH ROW WHEN (((num_nonnulls(old.contact_name, old.contact_phone, old.contact_email) > 0) AND (num_nonnulls(new.contact_name, new.contact_phone, new.contact_email) = 0))) EXECUTE FUNCTION forget_prospect();
CREATE TRIGGER forget_deleted AFTER DELETE ON public.quotes FOR EACH ROW EXECUTE FUNCTION forget_prospect();
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.quotes FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
GRANT DELETE, INSERT, SELECT, UPDATE ON quotes TO pg_database_owner;

-- A line that is booked from a quote may have no weight yet.
ALTER TABLE shipment_items DROP CONSTRAINT shipment_items_weight_kg_check,
  ADD CONSTRAINT shipment_items_weight_kg_check CHECK (weight_kg >= 0);

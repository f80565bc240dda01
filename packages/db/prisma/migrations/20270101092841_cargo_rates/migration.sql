DROP TRIGGER audit_update ON shipment_items;
DROP TRIGGER audit_insert ON shipment_items;
DROP TRIGGER audit_delete ON shipment_items;

-- AlterTable
ALTER TABLE "shipment_items" ADD COLUMN     "category_id" UUID;

-- CreateTable
CREATE TABLE "cargo_categories" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "shipment_type" TEXT,
    "archived_at" TIMESTAMPTZ(3),
    "search_text" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "cargo_categories_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateTable
CREATE TABLE "tariff_rates" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "tariff_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "category_id" UUID,
    "from_units" DECIMAL(12,2) NOT NULL,
    "rate" DECIMAL(24,10) NOT NULL,

    CONSTRAINT "tariff_rates_pkey" PRIMARY KEY ("tenant_id","tariff_id","position")
);

-- CreateTable
CREATE TABLE "tariff_surcharges" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "tariff_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "amount" DECIMAL(24,10) NOT NULL,

    CONSTRAINT "tariff_surcharges_pkey" PRIMARY KEY ("tenant_id","tariff_id","position")
);

-- CreateTable
CREATE TABLE "customer_rates" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "id" UUID NOT NULL,
    "customer_id" UUID NOT NULL,
    "route_id" UUID NOT NULL,
    "shipment_type" TEXT NOT NULL,
    "category_id" UUID,
    "rate" DECIMAL(24,10) NOT NULL,
    "currency" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "customer_rates_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateIndex
CREATE UNIQUE INDEX "cargo_categories_tenant_id_search_text_key" ON "cargo_categories"("tenant_id", "search_text");

-- CreateIndex
CREATE INDEX "tariff_rates_tenant_id_category_id_idx" ON "tariff_rates"("tenant_id", "category_id");

-- CreateIndex
CREATE INDEX "customer_rates_tenant_id_customer_id_idx" ON "customer_rates"("tenant_id", "customer_id");

-- CreateIndex
CREATE INDEX "customer_rates_tenant_id_route_id_idx" ON "customer_rates"("tenant_id", "route_id");

-- CreateIndex
CREATE INDEX "customer_rates_tenant_id_category_id_idx" ON "customer_rates"("tenant_id", "category_id");

-- AddForeignKey
ALTER TABLE "cargo_categories" ADD CONSTRAINT "cargo_categories_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "tariff_rates" ADD CONSTRAINT "tariff_rates_tenant_id_tariff_id_fkey" FOREIGN KEY ("tenant_id", "tariff_id") REFERENCES "tariffs"("tenant_id", "id") ON DELETE CASCADE ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "tariff_rates" ADD CONSTRAINT "tariff_rates_tenant_id_category_id_fkey" FOREIGN KEY ("tenant_id", "category_id") REFERENCES "cargo_categories"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "tariff_surcharges" ADD CONSTRAINT "tariff_surcharges_tenant_id_tariff_id_fkey" FOREIGN KEY ("tenant_id", "tariff_id") REFERENCES "tariffs"("tenant_id", "id") ON DELETE CASCADE ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "customer_rates" ADD CONSTRAINT "customer_rates_tenant_id_customer_id_fkey" FOREIGN KEY ("tenant_id", "customer_id") REFERENCES "customers"("tenant_id", "id") ON DELETE CASCADE ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "customer_rates" ADD CONSTRAINT "customer_rates_tenant_id_route_id_fkey" FOREIGN KEY ("tenant_id", "route_id") REFERENCES "routes"("tenant_id", "id") ON DELETE CASCADE ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "customer_rates" ADD CONSTRAINT "customer_rates_tenant_id_category_id_fkey" FOREIGN KEY ("tenant_id", "category_id") REFERENCES "cargo_categories"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "shipment_items" ADD CONSTRAINT "shipment_items_tenant_id_category_id_fkey" FOREIGN KEY ("tenant_id", "category_id") REFERENCES "cargo_categories"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

ALTER TABLE cargo_categories ADD CHECK ((shipment_type = ANY (ARRAY['goods'::text, 'cars'::text])));
ALTER TABLE customer_rates ADD CHECK ((basis = ANY (ARRAY['wm'::text, 'cbm'::text, 'kg'::text, 'piece'::text])));
ALTER TABLE customer_rates ADD CHECK ((shipment_type = ANY (ARRAY['goods'::text, 'cars'::text])));
ALTER TABLE tariff_surcharges ADD CHECK ((basis = ANY (ARRAY['unit'::text, 'lot'::text, 'percent'::text])));
ALTER TABLE cargo_categories ENABLE ROW LEVEL SECURITY;
ALTER TABLE customer_rates ENABLE ROW LEVEL SECURITY;
ALTER TABLE tariff_rates ENABLE ROW LEVEL SECURITY;
ALTER TABLE tariff_surcharges ENABLE ROW LEVEL SECURITY;
ALTER TABLE cargo_categories ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
ALTER TABLE customer_rates ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
ALTER TABLE tariff_rates ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
ALTER TABLE tariff_surcharges ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
CREATE POLICY branch ON cargo_categories AS RESTRICTIVE FOR ALL TO PUBLIC
  USING (true);
CREATE POLICY customer ON cargo_categories AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR true));
CREATE POLICY tenant ON cargo_categories AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE POLICY branch ON customer_rates AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT ((current_branch() IS NULL) AND (current_customer() IS NULL))) OR ( SELECT true
   FROM customers parent
  WHERE (parent.id = customer_rates.customer_id))));
CREATE POLICY customer ON customer_rates AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR (customer_id = ( SELECT current_customer() AS current_customer))));
CREATE POLICY tenant ON customer_rates AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE POLICY branch ON tariff_rates AS RESTRICTIVE FOR ALL TO PUBLIC
  USING (true);
CREATE POLICY customer ON tariff_rates AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR true));
CREATE POLICY tenant ON tariff_rates AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE POLICY branch ON tariff_surcharges AS RESTRICTIVE FOR ALL TO PUBLIC
  USING (true);
CREATE POLICY customer ON tariff_surcharges AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR true));
CREATE POLICY tenant ON tariff_surcharges AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE TRIGGER audit_delete AFTER DELETE ON public.cargo_categories REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('cargo_category', 'id', 'id', 'name', 'name', 'shipment_type', 'archived_at');
CREATE TRIGGER audit_insert AFTER INSERT ON public.cargo_categories REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('cargo_category', 'id', 'id', 'name', 'name', 'shipment_type', 'archived_at');
CREATE TRIGGER audit_update AFTER UPDATE ON public.cargo_categories REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('cargo_category', 'id', 'id', 'name', 'name', 'shipment_type', 'archived_at');
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.cargo_categories FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
CREATE TRIGGER audit_delete AFTER DELETE ON public.customer_rates REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'customer_id', 'id', '', 'customer_id', 'route_id', 'shipment_type', 'category_id', 'rate', 'currency', 'basis');
CREATE TRIGGER audit_insert AFTER INSERT ON public.customer_rates REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'customer_id', 'id', '', 'customer_id', 'route_id', 'shipment_type', 'category_id', 'rate', 'currency', 'basis');
CREATE TRIGGER audit_update AFTER UPDATE ON public.customer_rates REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('customer', 'customer_id', 'id', '', 'customer_id', 'route_id', 'shipment_type', 'category_id', 'rate', 'currency', 'basis');
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.customer_rates FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
CREATE TRIGGER audit_delete AFTER DELETE ON public.shipment_items REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('shipment', 'shipment_id', 'id', 'description', 'description', 'quantity', 'weight_kg', 'value', 'length_cm', 'width_cm', 'height_cm', 'volume_cbm', 'hs_code', 'vin', 'make', 'model', 'year', 'this_side_up', 'do_not_stack', 'category_id');
CREATE TRIGGER audit_insert AFTER INSERT ON public.shipment_items REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('shipment', 'shipment_id', 'id', 'description', 'description', 'quantity', 'weight_kg', 'value', 'length_cm', 'width_cm', 'height_cm', 'volume_cbm', 'hs_code', 'vin', 'make', 'model', 'year', 'this_side_up', 'do_not_stack', 'category_id');
CREATE TRIGGER audit_update AFTER UPDATE ON public.shipment_items REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('shipment', 'shipment_id', 'id', 'description', 'description', 'quantity', 'weight_kg', 'value', 'length_cm', 'width_cm', 'height_cm', 'volume_cbm', 'hs_code', 'vin', 'make', 'model', 'year', 'this_side_up', 'do_not_stack', 'category_id');
CREATE TRIGGER audit_delete AFTER DELETE ON public.tariff_rates REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('tariff', 'tariff_id', 'position', '', 'category_id', 'from_units', 'rate');
CREATE TRIGGER audit_insert AFTER INSERT ON public.tariff_rates REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('tariff', 'tariff_id', 'position', '', 'category_id', 'from_units', 'rate');
CREATE TRIGGER audit_update AFTER UPDATE ON public.tariff_rates REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('tariff', 'tariff_id', 'position', '', 'category_id', 'from_units', 'rate');
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.tariff_rates FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
CREATE TRIGGER audit_delete AFTER DELETE ON public.tariff_surcharges REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('tariff', 'tariff_id', 'position', 'name', 'name', 'basis', 'amount');
CREATE TRIGGER audit_insert AFTER INSERT ON public.tariff_surcharges REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('tariff', 'tariff_id', 'position', 'name', 'name', 'basis', 'amount');
CREATE TRIGGER audit_update AFTER UPDATE ON public.tariff_surcharges REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION record_changes('tariff', 'tariff_id', 'position', 'name', 'name', 'basis', 'amount');
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.tariff_surcharges FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
GRANT DELETE, INSERT, SELECT, UPDATE ON cargo_categories TO pg_database_owner;
GRANT DELETE, INSERT, SELECT, UPDATE ON customer_rates TO pg_database_owner;
GRANT DELETE, INSERT, SELECT ON tariff_rates TO pg_database_owner;
GRANT DELETE, INSERT, SELECT ON tariff_surcharges TO pg_database_owner;

-- Partial, since many companies have no categories.
CREATE INDEX shipment_items_category_idx ON shipment_items (tenant_id, category_id) WHERE category_id IS NOT NULL;

-- A customer's general rate has no category, and is unique too.
CREATE UNIQUE INDEX customer_rates_scope_key
  ON customer_rates (tenant_id, customer_id, route_id, shipment_type, coalesce(category_id::text, ''));

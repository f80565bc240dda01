REVOKE ALL ON invoice_shipments FROM pg_database_owner;

-- AlterTable
ALTER TABLE "invoices" ADD COLUMN     "repacking_id" UUID;

-- AlterTable
ALTER TABLE "pieces" ADD COLUMN     "former_ids" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "repacking_id" UUID,
ADD COLUMN     "shelf" TEXT;

-- AlterTable
ALTER TABLE "shipment_events" ADD COLUMN     "new_piece_count" INTEGER;

-- CreateTable
CREATE TABLE "repackings" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "id" UUID NOT NULL,
    "shipment_id" UUID NOT NULL,
    "old_lines" JSONB NOT NULL,
    "new_lines" JSONB NOT NULL,
    "history" JSONB NOT NULL,
    "notes" TEXT,
    "author_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "undone_at" TIMESTAMPTZ(3),

    CONSTRAINT "repackings_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateTable
CREATE TABLE "retired_labels" (
    "tenant_id" UUID NOT NULL DEFAULT current_tenant(),
    "barcode" TEXT NOT NULL,
    "shipment_id" UUID NOT NULL,
    "repacking_id" UUID NOT NULL,

    CONSTRAINT "retired_labels_pkey" PRIMARY KEY ("tenant_id","barcode")
);

-- CreateIndex
CREATE INDEX "repackings_tenant_id_shipment_id_idx" ON "repackings"("tenant_id", "shipment_id");

-- CreateIndex
CREATE INDEX "retired_labels_tenant_id_shipment_id_idx" ON "retired_labels"("tenant_id", "shipment_id");

-- AddForeignKey
ALTER TABLE "invoices" ADD CONSTRAINT "invoices_tenant_id_repacking_id_fkey" FOREIGN KEY ("tenant_id", "repacking_id") REFERENCES "repackings"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "repackings" ADD CONSTRAINT "repackings_tenant_id_shipment_id_fkey" FOREIGN KEY ("tenant_id", "shipment_id") REFERENCES "shipments"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "repackings" ADD CONSTRAINT "repackings_tenant_id_author_id_fkey" FOREIGN KEY ("tenant_id", "author_id") REFERENCES "users"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "retired_labels" ADD CONSTRAINT "retired_labels_tenant_id_shipment_id_fkey" FOREIGN KEY ("tenant_id", "shipment_id") REFERENCES "shipments"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

-- AddForeignKey
ALTER TABLE "retired_labels" ADD CONSTRAINT "retired_labels_tenant_id_repacking_id_fkey" FOREIGN KEY ("tenant_id", "repacking_id") REFERENCES "repackings"("tenant_id", "id") ON DELETE RESTRICT ON UPDATE RESTRICT;

ALTER TABLE repackings ENABLE ROW LEVEL SECURITY;
ALTER TABLE retired_labels ENABLE ROW LEVEL SECURITY;
ALTER TABLE repackings ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
ALTER TABLE retired_labels ALTER tenant_id SET (n_distinct=1), ALTER tenant_id SET STATISTICS 1;
CREATE POLICY branch ON repackings AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT ((current_branch() IS NULL) AND (current_customer() IS NULL))) OR ( SELECT true
   FROM shipments parent
  WHERE (parent.id = repackings.shipment_id))));
CREATE POLICY customer ON repackings AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR false));
CREATE POLICY tenant ON repackings AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE POLICY branch ON retired_labels AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT ((current_branch() IS NULL) AND (current_customer() IS NULL))) OR ( SELECT true
   FROM shipments parent
  WHERE (parent.id = retired_labels.shipment_id))));
CREATE POLICY customer ON retired_labels AS RESTRICTIVE FOR ALL TO PUBLIC
  USING ((( SELECT (current_customer() IS NULL)) OR false));
CREATE POLICY tenant ON retired_labels AS PERMISSIVE FOR ALL TO PUBLIC
  USING ((tenant_id = ( SELECT current_tenant() AS current_tenant)));
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.repackings FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
CREATE TRIGGER frozen BEFORE INSERT OR DELETE OR UPDATE ON public.retired_labels FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen();
GRANT DELETE, INSERT, SELECT, UPDATE (piece_count, terms, turn) ON invoice_shipments TO pg_database_owner;
GRANT INSERT, SELECT, UPDATE (new_lines, old_lines, undone_at) ON repackings TO pg_database_owner;
GRANT DELETE, INSERT, SELECT ON retired_labels TO pg_database_owner;


CREATE INDEX invoices_repacking_fees ON invoices (tenant_id, repacking_id) WHERE repacking_id IS NOT NULL;

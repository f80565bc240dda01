REVOKE ALL ON drop_offs FROM pg_database_owner;
REVOKE ALL ON attachments FROM pg_database_owner;
DROP TRIGGER refresh_parcels ON drop_offs;

-- AlterTable
ALTER TABLE "drop_offs" ADD COLUMN     "booked_lines" JSONB,
ADD COLUMN     "gave_marks" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "marks" TEXT;

CREATE CONSTRAINT TRIGGER refresh_parcels AFTER INSERT OR UPDATE OF shipment_id ON public.drop_offs DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.supplier_reference IS NOT NULL)) EXECUTE FUNCTION refresh_parcels('shipment_id');
GRANT DELETE, INSERT, SELECT, UPDATE (shared, shipment_id) ON attachments TO pg_database_owner;
GRANT INSERT, SELECT, UPDATE (booked, booked_lines, gave_marks, shipment_id) ON drop_offs TO pg_database_owner;

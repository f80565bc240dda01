-- The functions, policies, triggers and grants for the tables in prisma/schema/cargo.prisma.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations.

-- ==== shipments ====

CALL isolate_by_tenant('shipments', 'SELECT, INSERT, UPDATE, DELETE', 'false');
ALTER POLICY customer ON shipments USING (customer_id BETWEEN first_customer() AND last_customer());
CALL audit_table('shipments', 'shipment', 'id', 'id', 'tracking_number',
  'tracking_number customer_id type origin_port destination_port consignee_name consignee_phone consignee_address
   shipper_name shipper_address marks insured special_instructions estimated_delivery status container_id archived_at');

-- The tracking key without separators, as `bareKey` computes it. It is a column because row-level security cannot use
-- an index on this expression, and is set by a trigger because a backup could not restore a generated column.
CREATE FUNCTION set_bare_key() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.bare_key := translate(NEW.tracking_key, '-_./', '');
  RETURN NEW;
END $$;

CREATE TRIGGER set_bare_key BEFORE INSERT OR UPDATE OF tracking_key ON shipments
  FOR EACH ROW EXECUTE FUNCTION set_bare_key();

-- ==== shipment_items ====

CALL isolate_by_tenant('shipment_items', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL follow_parent('shipment_items', 'shipments', 'shipment_id');
CALL audit_table('shipment_items', 'shipment', 'shipment_id', 'id', 'description',
  'description quantity weight_kg value length_cm width_cm height_cm volume_cbm hs_code vin make model year this_side_up
   do_not_stack category_id');

-- ==== pieces ====

CALL isolate_by_tenant('pieces', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL follow_parent('pieces', 'shipments', 'shipment_id');

-- ==== shipment_events ====

CALL isolate_by_tenant('shipment_events', 'SELECT, INSERT', 'true');
GRANT USAGE ON SEQUENCE shipment_events_sequence_seq TO pg_database_owner;
CALL follow_parent('shipment_events', 'shipments', 'shipment_id');

-- ==== containers ====

CALL isolate_by_tenant('containers', 'SELECT, INSERT, UPDATE, DELETE',
  'EXISTS (SELECT FROM container_customers aboard WHERE aboard.container_id = containers.id)');
CALL audit_table('containers', 'container', 'id', 'id', 'container_number',
  'container_number type route_id status max_weight_kg max_volume_cbm estimated_departure estimated_arrival
   departed_at arrived_at vessel_id vessel_name voyage seal_number master_bl verified_gross_mass_kg notes fill_override
   piece_count');

-- ==== container_customers ====

CALL isolate_by_tenant('container_customers', 'SELECT, INSERT, DELETE', 'false');
ALTER POLICY customer ON container_customers USING (customer_id BETWEEN first_customer() AND last_customer());

-- ==== bookings ====

CALL isolate_by_tenant('bookings', 'SELECT, INSERT, UPDATE', 'true');
CALL follow_parent('bookings', 'shipments', 'shipment_id');
CALL audit_table('bookings', 'shipment', 'shipment_id', 'shipment_id', '',
  'source container_id equipment cancel_reason confirmed_at quote_number');

-- ==== quotes ====

CALL isolate_by_tenant('quotes', 'SELECT, INSERT, UPDATE, DELETE', 'customer_id = (SELECT current_customer())');
-- A prospect's details are left out, so that they end with the quote.
CALL audit_table('quotes', 'quote', 'id', 'id', 'quote_number',
  'quote_number customer_id type origin_port destination_port insured currency total valid_until withdrawn_at');

-- What became of a quote's booking, or null if it has none. It runs as the owner, because the booking may have moved
-- to ports that the caller's branch does not see.
CREATE FUNCTION outcome_of_quote(wanted uuid) RETURNS text LANGUAGE plpgsql STABLE SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
BEGIN
  RETURN (
    SELECT CASE WHEN s.status = 'cancelled' OR (s.status = 'booked' AND s.archived_at IS NOT NULL)
      THEN 'cancelled' ELSE 'won' END
    FROM bookings b JOIN shipments s ON (s.tenant_id, s.id) = (b.tenant_id, b.shipment_id)
    WHERE b.tenant_id = (SELECT current_tenant()) AND b.quote_id = wanted);
END $$;

-- The audit log keeps what each request sent, so a prospect's details are removed there when they leave the quote.
CREATE FUNCTION forget_prospect() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
BEGIN
  UPDATE audit_entries SET input = '{}'
  WHERE tenant_id = OLD.tenant_id AND record_id = OLD.id AND strpos(input, '"contact":{') > 0;
  UPDATE idempotency_keys SET response = NULL
  WHERE TG_OP = 'UPDATE' AND tenant_id = OLD.tenant_id AND strpos(response, OLD.id::text) > 0;
  RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION forget_prospect() FROM PUBLIC;

CREATE TRIGGER forget_deleted AFTER DELETE ON quotes FOR EACH ROW EXECUTE FUNCTION forget_prospect();

CREATE TRIGGER forget_cleared AFTER UPDATE OF contact_name, contact_phone, contact_email ON quotes FOR EACH ROW
  WHEN (num_nonnulls(OLD.contact_name, OLD.contact_phone, OLD.contact_email) > 0
    AND num_nonnulls(NEW.contact_name, NEW.contact_phone, NEW.contact_email) = 0)
  EXECUTE FUNCTION forget_prospect();

-- ==== pickup_requests ====

CALL isolate_by_tenant('pickup_requests', 'SELECT, INSERT, UPDATE', 'false');
ALTER POLICY customer ON pickup_requests USING (customer_id BETWEEN first_customer() AND last_customer());

-- Closes a pickup request once no cargo waits for it. Every move of a piece updates its shipment, which fires this. It
-- is deferred to the commit, to see the end of a change with several steps, and runs as the owner, to reach other
-- branches' cargo in the same container. tests/sql-rules.test.ts ties it to `pickupSidesOf`.
CREATE FUNCTION close_settled_pickups() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
BEGIN
  -- Most shipments have none, and the update is costly to start.
  IF NOT EXISTS (SELECT FROM pickup_requests WHERE tenant_id = NEW.tenant_id AND shipment_id = NEW.id) THEN
    RETURN NULL;
  END IF;
  UPDATE pickup_requests r SET
    version = r.version + 1,
    status = CASE
      WHEN s.status = 'cancelled' OR s.archived_at IS NOT NULL OR s.customer_id <> r.customer_id THEN 'cancelled'
      WHEN r.side = 'origin'
        OR EXISTS (SELECT FROM pieces p WHERE p.tenant_id = s.tenant_id AND p.shipment_id = s.id AND p.status = 'delivered')
        THEN 'done'
      ELSE 'cancelled' END
  FROM shipments s
  WHERE r.tenant_id = NEW.tenant_id AND r.shipment_id = NEW.id AND r.status IN ('requested', 'confirmed')
    AND s.tenant_id = r.tenant_id AND s.id = r.shipment_id
    AND (s.archived_at IS NOT NULL OR s.customer_id <> r.customer_id OR NOT EXISTS (
      SELECT FROM pieces p WHERE p.tenant_id = s.tenant_id AND p.shipment_id = s.id
        AND CASE r.side WHEN 'origin' THEN p.status = 'booked' ELSE p.status IN ('arrived', 'ready_for_pickup') END));
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER close_settled_pickups AFTER UPDATE ON shipments DEFERRABLE INITIALLY DEFERRED
  FOR EACH ROW EXECUTE FUNCTION close_settled_pickups();

-- ==== delivery_receipts ====

CALL isolate_by_tenant('delivery_receipts',
  'SELECT, INSERT, UPDATE (status, release_reason, released_by_id, clerk_id, delivery_date, signed_at, voided_at,
    void_reason, timezone, version)',
  'false');
ALTER POLICY customer ON delivery_receipts USING (customer_id BETWEEN first_customer() AND last_customer());
CALL audit_table('delivery_receipts', 'receipt', 'id', 'id', 'receipt_number',
  'customer_id status recipient_name recipient_id_type recipient_id_number delivery_location notes release_reason
   delivery_date signed_at voided_at void_reason');

-- ==== receipt_items ====

CALL isolate_by_tenant('receipt_items', 'SELECT, INSERT, UPDATE (description, barcodes, remaining_quantity)',
  'EXISTS (SELECT FROM delivery_receipts WHERE delivery_receipts.id = receipt_id)');

-- ==== handed_pieces ====

CALL isolate_by_tenant('handed_pieces', 'SELECT, INSERT, DELETE',
  'EXISTS (SELECT FROM delivery_receipts WHERE delivery_receipts.id = receipt_id)');

-- ==== receipt_signatures ====

CALL isolate_by_tenant('receipt_signatures', 'SELECT, INSERT', 'true');
CALL follow_parent('receipt_signatures', 'delivery_receipts', 'receipt_id');

-- ==== drop_offs ====

CALL isolate_by_tenant('drop_offs', 'SELECT, INSERT', 'false');

-- ==== repackings ====

CALL isolate_by_tenant('repackings', 'SELECT, INSERT, UPDATE (old_lines, new_lines, undone_at)', 'false');
CALL follow_parent('repackings', 'shipments', 'shipment_id');

-- ==== retired_labels ====

CALL isolate_by_tenant('retired_labels', 'SELECT, INSERT, DELETE', 'false');
CALL follow_parent('retired_labels', 'shipments', 'shipment_id');

-- ==== unclaimed_cargo ====

CALL isolate_by_tenant('unclaimed_cargo', 'SELECT, INSERT, UPDATE', 'false');

-- ==== scans ====

CALL isolate_by_tenant('scans', 'SELECT, INSERT', 'false');
GRANT USAGE ON SEQUENCE scans_sequence_seq TO pg_database_owner;

-- ==== refused_scans ====

CALL isolate_by_tenant('refused_scans', 'SELECT, INSERT, UPDATE (settled_at, resolution)', 'false');

-- ==== missing_pieces ====

CALL isolate_by_tenant('missing_pieces', 'SELECT, INSERT, UPDATE', 'false');

-- ==== vessels ====

CALL isolate_by_tenant('vessels', 'SELECT, INSERT, UPDATE, DELETE', 'false');
CALL narrow_by_branch('vessels', 'true');
-- Position reports are not audited, since they change all day.
CALL audit_table('vessels', 'vessel', 'id', 'id', 'name', 'name imo mmsi status archived_at');

-- ==== vessel_positions ====

CALL isolate_by_tenant('vessel_positions', 'SELECT, INSERT, UPDATE, DELETE', 'false');
CALL narrow_by_branch('vessel_positions', 'true');

-- ==== alert_marks ====

CALL isolate_by_tenant('alert_marks', 'SELECT, INSERT, UPDATE, DELETE', 'false');

-- ==== feed_leases ====

-- Belongs to no tenant: requests have no privilege on it, and no policy lets a row through.
ALTER TABLE feed_leases ENABLE ROW LEVEL SECURITY;

-- The part of feed_leases that requests may read.
CREATE FUNCTION feed_states() RETURNS TABLE (feed text, held boolean, connected boolean, last_message_at timestamptz)
  LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
  AS 'SELECT feed, expires_at > now(), connected AND expires_at > now(), last_message_at FROM feed_leases';

-- ==== load_plans ====

CALL isolate_by_tenant('load_plans', 'SELECT, INSERT, UPDATE', 'false');

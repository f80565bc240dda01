-- Keeps uninvoiced_pieces: the pieces that no issued invoice bills.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations.

CALL isolate_by_tenant('uninvoiced_pieces', 'SELECT', 'true');
CALL follow_parent('uninvoiced_pieces', 'shipments', 'shipment_id');

CREATE FUNCTION refresh_uninvoiced(tenant uuid, ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM uninvoiced_pieces WHERE tenant_id = tenant AND piece_id = ANY(ids);
  INSERT INTO uninvoiced_pieces (tenant_id, piece_id, shipment_id, shipment_created_at)
  SELECT tenant, id, shipment_id, (SELECT created_at FROM shipments WHERE tenant_id = tenant AND id = p.shipment_id)
  FROM pieces p WHERE tenant_id = tenant AND id = ANY(ids) AND (SELECT issued_at FROM invoices WHERE tenant_id = tenant
    AND id = (SELECT invoice_id FROM billed_pieces WHERE tenant_id = tenant AND piece_id = p.id)) IS NULL
  ON CONFLICT DO NOTHING;
END $$;

CALL after_change('follow_new_pieces', 'pieces', '{INSERT}', 'id', 'id', $$
  PERFORM refresh_uninvoiced(tenant, ids);
$$);

CALL after_change('follow_billed_pieces', 'billed_pieces', '{INSERT, DELETE}', 'piece_id, invoice_id', 'piece_id', $$
  PERFORM refresh_uninvoiced(tenant, ids);
$$, matters => '(SELECT issued_at IS NOT NULL FROM invoices WHERE tenant_id = changed.tenant_id AND id = invoice_id)');

-- For each row, since unlike after_change() that costs nothing when another column is updated.
CALL define_rule_trigger('follow_uninvoiced', $$
BEGIN
  PERFORM refresh_uninvoiced(NEW.tenant_id, CASE TG_TABLE_NAME
    WHEN 'invoices' THEN ARRAY(SELECT piece_id FROM billed_pieces WHERE tenant_id = NEW.tenant_id AND invoice_id = NEW.id)
    WHEN 'shipments' THEN ARRAY(SELECT id FROM pieces WHERE tenant_id = NEW.tenant_id AND shipment_id = NEW.id)
    ELSE ARRAY[NEW.id] END);
  RETURN NULL;
END $$);

CREATE TRIGGER follow_uninvoiced AFTER UPDATE OF issued_at ON invoices FOR EACH ROW EXECUTE FUNCTION follow_uninvoiced();
CREATE TRIGGER follow_uninvoiced AFTER UPDATE OF created_at ON shipments FOR EACH ROW EXECUTE FUNCTION follow_uninvoiced();
CREATE TRIGGER follow_uninvoiced AFTER UPDATE OF shipment_id ON pieces FOR EACH ROW EXECUTE FUNCTION follow_uninvoiced();

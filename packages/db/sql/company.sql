-- The functions, policies, triggers and grants for the tables in prisma/schema/company.prisma.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations.

-- ==== tenants ====

ALTER TABLE tenants ENABLE ROW LEVEL SECURITY;
CREATE POLICY tenant ON tenants USING (id = (SELECT current_tenant()));
GRANT SELECT, INSERT, UPDATE ON tenants TO pg_database_owner;
CALL allow_freezing('tenants');
CALL audit_table('tenants', 'company', 'id', 'id', 'name',
  'name domain currency timezone country tracking_prefix hold_unpaid_cargo payment_days default_tax_rate
   manager_discount_limit staff_discount_limit registration_open');
-- An audit row for the deletion would refer to the tenant that was just deleted.
DROP TRIGGER audit_delete ON tenants;

-- The oldest company that is not a demo is assumed to operate the server, so its admins are warned of failed backups
-- and low disk space.
CREATE FUNCTION is_first_company() RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER
  SET search_path = public, pg_temp
  RETURN coalesce(
    (SELECT id FROM tenants WHERE NOT is_demo AND deleted_at IS NULL ORDER BY created_at, id LIMIT 1) = current_tenant(),
    false);

-- ==== company_profiles ====

CALL isolate_by_tenant('company_profiles', 'SELECT, INSERT, UPDATE', 'true');
CALL narrow_by_branch('company_profiles', 'true');
CALL audit_table('company_profiles', 'company', 'tenant_id', 'tenant_id', '',
  'legal_name address phone email website tax_number registration_number bank_details mobile_money terms accent_color
   logo_id background_id inset_top inset_right inset_bottom inset_left');

-- ==== branches ====

CALL isolate_by_tenant('branches', 'SELECT, INSERT, UPDATE, DELETE', 'false');
CALL audit_table('branches', 'branch', 'id', 'id', 'name', 'name ports timezone cash_currency');

-- ==== ports ====

CALL isolate_by_tenant('ports', 'SELECT, INSERT', 'true');
CALL narrow_by_branch('ports', 'true');

-- ==== port_positions ====

CALL isolate_by_tenant('port_positions', 'SELECT, INSERT, UPDATE, DELETE', 'false');
CALL narrow_by_branch('port_positions', 'true');
CALL audit_table('port_positions', 'company', 'tenant_id', 'code', 'code', 'latitude longitude');

-- ==== routes ====

CALL isolate_by_tenant('routes', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('routes', 'true');
CALL audit_table('routes', 'route', 'id', 'id', '',
  'origin_port destination_port transit_days active avoid_suez avoid_panama');

-- ==== origin_warehouses ====

CALL isolate_by_tenant('origin_warehouses', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('origin_warehouses', 'true');
CALL audit_table('origin_warehouses', 'company', 'tenant_id', 'id', 'name',
  'name port language address contact_name phone hours notes');

-- ==== container_limits ====

CALL isolate_by_tenant('container_limits', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('container_limits', 'true');
CALL audit_table('container_limits', 'company', 'tenant_id', 'type', 'type',
  'max_weight_kg max_volume_cbm length_cm width_cm height_cm door_width_cm door_height_cm');

-- ==== attachments ====

CALL isolate_by_tenant('attachments', 'SELECT, INSERT, UPDATE (shared, shipment_id), DELETE',
  'shared AND (EXISTS (SELECT FROM shipments WHERE shipments.id = shipment_id)
    OR EXISTS (SELECT FROM delivery_receipts WHERE delivery_receipts.id = receipt_id))');

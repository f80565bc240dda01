-- The functions, policies, triggers and grants for the tables in prisma/schema/integrations.prisma.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations.

-- ==== imports ====

CALL isolate_by_tenant('imports', 'SELECT, INSERT, UPDATE', 'false');
CALL narrow_by_branch('imports', 'false');

-- ==== imported_records ====

CALL isolate_by_tenant('imported_records', 'SELECT, INSERT, DELETE', 'false');
CALL narrow_by_branch('imported_records', 'false');

-- ==== webhooks ====

CALL isolate_by_tenant('webhooks', 'SELECT, INSERT, UPDATE, DELETE', 'false');
CALL narrow_by_branch('webhooks', 'false');
CALL audit_table('webhooks', 'webhook', 'id', 'id', 'url', 'url events active');

-- Customers and branch users cause events too, but may not read webhooks. This tells them only whether one is
-- subscribed. It is PL/pgSQL, which keeps its plan.
CREATE FUNCTION has_webhook_for(event_type text) RETURNS boolean LANGUAGE plpgsql STABLE
  SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  RETURN EXISTS (SELECT FROM webhooks WHERE tenant_id = (SELECT current_tenant()) AND active AND event_type = ANY(events));
END $$;

-- ==== webhook_deliveries ====

CALL isolate_by_tenant('webhook_deliveries', 'SELECT, INSERT, UPDATE', 'false');
CALL narrow_by_branch('webhook_deliveries', 'false');

-- ==== journey_events ====

CALL isolate_by_tenant('journey_events', 'SELECT', 'true');
CALL follow_parent('journey_events', 'shipments', 'shipment_id');

-- Brings these shipments' events in line with their pieces and containers. An unchanged event keeps its id. It runs as
-- the owner, so that the result does not depend on what the caller can see, and so it filters by tenant itself.
-- For one shipment, planning costs ten times as much as running, so the plan is kept. OFFSET 0 makes each join a look-up.
CREATE FUNCTION sync_journey_events(shipment_ids uuid[], recorded timestamptz) RETURNS void LANGUAGE plpgsql
  SECURITY DEFINER SET search_path = public, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  tenant uuid := current_tenant();
  -- Ids are version 7 UUIDs with the step after the time, so events recorded together sort in the journey's order.
  id_start text := lpad(to_hex((extract(epoch FROM clock_timestamp()) * 1000)::bigint), 12, '0') || '700';
  ashore text[] := ARRAY['ready_for_pickup', 'delivered'];
BEGIN
  -- The kept plan may date from when the tables were empty, and then reads all of them for each shipment.
  IF cardinality(shipment_ids) > 10 THEN SET LOCAL plan_cache_mode = force_custom_plan; END IF;
  WITH lots AS (
    SELECT p.* FROM (SELECT DISTINCT unnest(shipment_ids) AS id) s, LATERAL (
      SELECT shipment_id, container_id, min(loaded_at) AS loaded_at, min(stripped_at) AS stripped_at,
        bool_or(stripped_at IS NOT NULL OR status = ANY(ashore)) AS is_out
      FROM pieces WHERE tenant_id = tenant AND shipment_id = s.id
      GROUP BY shipment_id, container_id) p
  ), facts AS (
    SELECT lot.shipment_id, lot.container_id, fact.*
    FROM lots lot,
      LATERAL (SELECT * FROM containers WHERE tenant_id = tenant AND id = lot.container_id OFFSET 0) c,
      LATERAL (SELECT * FROM routes WHERE tenant_id = tenant AND id = c.route_id OFFSET 0) r,
      concat_ws(' ', c.vessel_name, c.voyage) AS ship,
      LATERAL (VALUES
        (1, 'STUF', 'ACT', r.origin_port, '', lot.loaded_at),
        (2, 'DEPA', 'EST', r.origin_port, ship, (c.estimated_departure + time '12:00') AT TIME ZONE 'UTC'),
        (3, 'ARRI', 'EST', r.destination_port, ship, (c.estimated_arrival + time '12:00') AT TIME ZONE 'UTC'),
        (4, 'DEPA', 'ACT', r.origin_port, '', c.departed_at),
        (5, 'ARRI', 'ACT', r.destination_port, '', c.arrived_at),
        -- Cargo that was never scanned out left its container when it was marked ready, or handed over.
        (6, 'STRP', 'ACT', r.destination_port, '', CASE WHEN lot.is_out AND c.arrived_at IS NOT NULL THEN
          greatest(c.arrived_at, coalesce(lot.stripped_at, (
            SELECT min(occurred_at) FROM shipment_events
            WHERE tenant_id = tenant AND shipment_id = lot.shipment_id AND status = ANY(ashore) AND sequence > (
              SELECT coalesce(max(sequence), 0) FROM shipment_events
              WHERE tenant_id = tenant AND shipment_id = lot.shipment_id
                AND kind IN ('arrived', 'correction') AND status <> ALL(ashore))))) END)
      ) fact(step, code, classifier, port, sailing, occurred_at)
    WHERE fact.occurred_at IS NOT NULL
  ), stored AS (
    SELECT e.* FROM (SELECT DISTINCT unnest(shipment_ids) AS id) s,
      LATERAL (SELECT * FROM journey_events WHERE tenant_id = tenant AND shipment_id = s.id OFFSET 0) e
  ), compared AS (
    SELECT e.id, f.* FROM facts f FULL JOIN stored e
      ON (e.shipment_id, e.container_id, e.code, e.classifier, e.port, e.sailing)
        = (f.shipment_id, f.container_id, f.code, f.classifier, f.port, f.sailing)
      -- Scanning cargo that has already left its container does not make a second stripping event.
      AND (e.occurred_at = f.occurred_at::timestamptz(3) OR e.code = 'STRP')
  ), withdrawn AS (
    DELETE FROM journey_events WHERE tenant_id = tenant AND id = ANY(ARRAY(SELECT id FROM compared WHERE step IS NULL))
  )
  INSERT INTO journey_events (tenant_id, id, shipment_id, container_id, code, classifier, port, sailing, occurred_at, created_at)
  SELECT tenant, (id_start || step || right(replace(gen_random_uuid()::text, '-', ''), 16))::uuid,
    shipment_id, container_id, code, classifier, port, sailing, occurred_at, recorded
  FROM compared WHERE id IS NULL;
END $$;

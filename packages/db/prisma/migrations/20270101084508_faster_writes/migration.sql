CREATE OR REPLACE FUNCTION public.close_settled_pickups()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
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
END $function$;
CREATE OR REPLACE FUNCTION public.has_webhook_for(event_type text)
 RETURNS boolean
 LANGUAGE plpgsql
 STABLE SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
AS $function$
BEGIN
  RETURN EXISTS (SELECT FROM webhooks WHERE tenant_id = (SELECT current_tenant()) AND active AND event_type = ANY(events));
END $function$;
CREATE OR REPLACE FUNCTION public.sync_journey_events(shipment_ids uuid[], recorded timestamp with time zone)
 RETURNS void
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
AS $function$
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
END $function$;
CREATE OR REPLACE FUNCTION public.all_of(clauses tsquery[])
 RETURNS tsquery[]
 LANGUAGE plpgsql
 IMMUTABLE
AS $function$
DECLARE
  narrowest tsquery;
BEGIN
  -- Usually one clause implies all the others, and finding it takes no query.
  FOREACH narrowest IN ARRAY coalesce(clauses, '{}') LOOP
    IF narrowest <@ ALL(clauses) THEN RETURN ARRAY[narrowest]; END IF;
  END LOOP;
  RETURN ARRAY(
    WITH listed AS (SELECT DISTINCT unnest(clauses) AS clause)
    SELECT clause FROM listed wide
    WHERE NOT EXISTS (SELECT FROM listed narrow WHERE narrow.clause <> wide.clause AND wide.clause @> narrow.clause)
    ORDER BY clause);
END $function$;
CREATE OR REPLACE FUNCTION public.follow_allocations()
 RETURNS trigger
 LANGUAGE plpgsql
 SECURITY DEFINER
 SET search_path TO 'public', 'pg_temp'
 SET plan_cache_mode TO 'force_generic_plan'
 SET enable_seqscan TO 'off'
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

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
    AND EXISTS (
      -- A repacking's pieces lose their ids, so that UNION leaves one of them to follow.
      WITH RECURSIVE traced (id, drop_off_id, repacking_id) AS (
        SELECT CASE WHEN repacking_id IS NULL THEN id END, drop_off_id, repacking_id
        FROM pieces WHERE tenant_id = d.tenant_id AND shipment_id = d.shipment_id
          AND coalesce(last_stage, status) NOT IN ('booked', 'cancelled')
        UNION
        SELECT CASE WHEN taken.repacking_id IS NULL THEN taken.id END, taken.drop_off_id, taken.repacking_id
        FROM traced, jsonb_to_recordset((SELECT jsonb_path_query_array(old_lines, '$[*].pieces[*]')
            FROM repackings r WHERE r.tenant_id = d.tenant_id AND r.id = traced.repacking_id))
          AS taken (id uuid, drop_off_id uuid, repacking_id uuid))
      SELECT FROM traced p WHERE (drop_off_id = d.id OR id > first_id AND coalesce(
        (SELECT recorded_at < d.recorded_at FROM drop_offs WHERE tenant_id = d.tenant_id AND id = p.drop_off_id), true)));
END $function$;

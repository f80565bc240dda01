-- Running counts of records, for totals and figures that would otherwise read a company's whole history.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations. If
-- what is counted changes, end the migration with `CALL recount_tallies()`.

-- A tally has the branch rule of the records that it counts, so each user's sum is the count of those that they see.
CALL isolate_by_tenant('tallies', 'SELECT', 'false');
CALL narrow_by_branch('tallies', '(SELECT branch_tokens()) @@ ALL(seen_by)');

-- Writes insert delta rows and update none, so they never wait for each other. This sums the rows that are not locked.
CREATE FUNCTION fold_tallies(tenant uuid) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  repeated uuid[] := ARRAY(SELECT unnest(array_agg(id)) FROM tallies WHERE tenant_id = tenant
    GROUP BY figure, status, user_id, seen_by HAVING count(*) > 1);
BEGIN
  WITH folded AS (
    DELETE FROM tallies WHERE tenant_id = tenant
      AND id = ANY(ARRAY(SELECT id FROM tallies WHERE tenant_id = tenant AND id = ANY(repeated) FOR UPDATE SKIP LOCKED))
    RETURNING *)
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT tenant, figure, status, user_id, seen_by, sum(count) FROM folded GROUP BY 2, 3, 4, 5 HAVING sum(count) <> 0;
END $$;

-- The statement that adds `sign` for each row that the select `entries` gives for a record `r` of `records`. An entry is
-- a figure, a status and a user. `rule` is the record's. It is grouped as text, since a tsquery cannot be hashed.
CREATE FUNCTION tally_statement(records text, rule text, entries text, sign text DEFAULT '1') RETURNS text
LANGUAGE sql STABLE RETURN format($$
  INSERT INTO tallies (tenant_id, figure, status, user_id, seen_by, count)
  SELECT r.tenant_id, e.figure, e.status::text, e.user_id::uuid, (%2$s)::text::tsquery[], sum(%4$s)
  FROM %1$s, LATERAL (%3$s) e (figure, status, user_id)
  GROUP BY 1, 2, 3, 4, (%2$s)::text HAVING sum(%4$s) <> 0;$$, records, rule, entries, sign);

-- Runs `statement` after rows are inserted into `source`, and now and then folds the tallies.
CREATE PROCEDURE tally_inserts(source regclass, statement text) LANGUAGE plpgsql AS $$
BEGIN
  CALL define_rule_trigger('tally_new_' || source, format($body$
BEGIN%s
  IF random() < 0.02 THEN PERFORM fold_tallies(tenant_id) FROM (SELECT DISTINCT tenant_id FROM new_rows) added; END IF;
  RETURN NULL;
END $body$, statement));
  EXECUTE format('CREATE TRIGGER tally_new AFTER INSERT ON %1$s REFERENCING NEW TABLE AS new_rows
    FOR EACH STATEMENT EXECUTE FUNCTION tally_new_%1$s()', source);
END $$;

-- Counts the records of `source` by the entries in `own`, which with `rule` depend on the columns `inputs`.
-- `parts` gives more entries, for the rows of a table that is seen with the record and deleted only with it. That table
-- needs its own tally_inserts(), and is written only under the record's lock. Also defines count_all_<source>().
CREATE PROCEDURE tally_records(source regclass, inputs text, own text, parts text DEFAULT NULL, rule text DEFAULT 'r.seen_by')
LANGUAGE plpgsql AS $$
DECLARE
  entries text := concat_ws(E'\n    UNION ALL ', own, parts);
BEGIN
  CALL tally_inserts(source, tally_statement('new_rows r', rule, own));

  CALL define_rule_trigger('tally_changed_' || source, format($body$
BEGIN
  IF TG_OP = 'DELETE' AND (SELECT deleted_at IS NOT NULL FROM tenants WHERE id = OLD.tenant_id) THEN RETURN OLD; END IF;%s
  RETURN OLD;
END $body$, tally_statement(
    $rows$(SELECT OLD.*, -1 AS sign UNION ALL SELECT NEW.*, 1 WHERE TG_OP = 'UPDATE') r$rows$, rule, entries, 'r.sign')));
  EXECUTE format('CREATE TRIGGER tally_changed AFTER UPDATE ON %1$s FOR EACH ROW
    WHEN ((%2$s) IS DISTINCT FROM (%3$s)) EXECUTE FUNCTION tally_changed_%1$s()',
    source, regexp_replace(inputs, '\w+', 'OLD.\&', 'g'), regexp_replace(inputs, '\w+', 'NEW.\&', 'g'));
  -- Before, so that its parts are still there.
  EXECUTE format('CREATE TRIGGER tally_deleted BEFORE DELETE ON %1$s FOR EACH ROW EXECUTE FUNCTION tally_changed_%1$s()', source);

  EXECUTE format('CREATE PROCEDURE count_all_%s() LANGUAGE sql AS %L', source, tally_statement(source || ' r', rule, entries));
END $$;

-- ==== What is counted ====

-- A figure with a table's name counts the rows of its list, when that has no filter. An entry's user has it among their
-- profile figures.

CREATE FUNCTION lane_rule(origin_port text, destination_port text) RETURNS tsquery[] LANGUAGE sql STABLE
  RETURN ARRAY[any_of(ARRAY[origin_port, destination_port])];

CALL tally_records('shipments', 'origin_port, destination_port, archived_at',
  $$SELECT 'shipments', NULL, NULL::uuid WHERE r.archived_at IS NULL$$,
  parts => $$SELECT 'bookings', NULL, NULL FROM bookings
      WHERE tenant_id = r.tenant_id AND shipment_id = r.id AND r.archived_at IS NULL
    UNION ALL (SELECT DISTINCT 'shipments_handled', NULL, author_id FROM shipment_events
      WHERE tenant_id = r.tenant_id AND shipment_id = r.id AND author_id IS NOT NULL)$$,
  rule => 'lane_rule(r.origin_port, r.destination_port)');

CALL tally_inserts('bookings', tally_statement(
  'new_rows part, LATERAL (SELECT * FROM shipments WHERE tenant_id = part.tenant_id AND id = part.shipment_id OFFSET 0) r',
  'lane_rule(r.origin_port, r.destination_port)',
  $$SELECT 'bookings', NULL, NULL WHERE r.archived_at IS NULL$$));

-- A shipment counts for a user at their first event on it: when they have none but those that were just added.
CALL tally_inserts('shipment_events', tally_statement(
  $$(SELECT tenant_id, shipment_id, author_id FROM new_rows added WHERE author_id IS NOT NULL GROUP BY 1, 2, 3
    HAVING (SELECT true FROM shipment_events WHERE tenant_id = added.tenant_id AND shipment_id = added.shipment_id
      AND author_id = added.author_id AND id <> ALL(array_agg(added.id)) LIMIT 1) IS NULL) part,
    LATERAL (SELECT * FROM shipments WHERE tenant_id = part.tenant_id AND id = part.shipment_id OFFSET 0) r$$,
  'lane_rule(r.origin_port, r.destination_port)',
  $$SELECT 'shipments_handled', NULL, part.author_id$$));

CALL tally_records('containers', 'seen_by, status', $$SELECT 'containers', r.status, NULL$$);

CALL tally_records('customers', 'seen_by, archived_at, merged_into_id',
  $$SELECT 'customers', NULL, NULL WHERE r.archived_at IS NULL AND r.merged_into_id IS NULL$$);

CALL tally_records('invoices', 'seen_by', $$SELECT 'invoices', NULL, NULL$$,
  parts => $$SELECT 'credit_notes', NULL, NULL FROM credit_notes WHERE tenant_id = r.tenant_id AND invoice_id = r.id$$);

CALL tally_inserts('credit_notes', tally_statement(
  'new_rows part, LATERAL (SELECT * FROM invoices WHERE tenant_id = part.tenant_id AND id = part.invoice_id OFFSET 0) r',
  'r.seen_by', $$SELECT 'credit_notes', NULL, NULL$$));

CALL tally_records('payments', 'seen_by, status, method, cashier_id', $$SELECT 'payments', NULL,
    CASE WHEN r.status NOT IN ('failed', 'void') AND r.method <> 'opening_balance' THEN r.cashier_id END$$);

CALL tally_records('delivery_receipts', 'seen_by, status, clerk_id',
  $$SELECT 'delivery_receipts', NULL, CASE WHEN r.status IN ('completed', 'partial') THEN r.clerk_id END$$);

CALL tally_records('pickup_requests', 'seen_by', $$SELECT 'pickup_requests', NULL, NULL$$);

CALL tally_records('tickets', 'seen_by, status', $$SELECT 'tickets', r.status, NULL::uuid$$,
  parts => $$SELECT 'ticket_replies', NULL, author_id FROM ticket_replies WHERE tenant_id = r.tenant_id AND ticket_id = r.id$$);

CALL tally_inserts('ticket_replies', tally_statement(
  'new_rows part, LATERAL (SELECT * FROM tickets WHERE tenant_id = part.tenant_id AND id = part.ticket_id OFFSET 0) r',
  'r.seen_by', $$SELECT 'ticket_replies', NULL, part.author_id$$));

CALL tally_records('messages', 'seen_by', $$SELECT 'messages', NULL, NULL$$);

-- Rebuilds every tenant's tallies, for rows or branch rules that were written with triggers off.
CREATE PROCEDURE recount_tallies() LANGUAGE plpgsql SET jit = off AS $$
DECLARE
  source text;
BEGIN
  DELETE FROM tallies;
  FOR source IN SELECT tgrelid::regclass FROM pg_trigger WHERE tgname = 'tally_changed' LOOP
    EXECUTE format('CALL count_all_%s()', source);
  END LOOP;
  CALL recount_invoices();
END $$;

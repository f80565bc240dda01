-- Which rows the users of a branch see. A table that they see whole, not at all, or only with its parent row says so in
-- its area's file.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations. If a
-- stored rule changes, end the migration with `CALL refresh_seen_by()` and `CALL recount_tallies()`.

-- ==== Rules ====

-- A branch has tokens: its id and its ports. A clause is a tsquery that asks for any one of some tokens. A rule is an
-- array of clauses, all of which a branch must meet. No branch meets the empty clause, and all meet the empty rule.
-- Rules name ports, so they do not change when a branch does. Each is kept in its shortest form, so that it is
-- rewritten only when its meaning changes.

-- Each part is a token, the text of a clause, or null.
CREATE FUNCTION any_of(parts text[]) RETURNS tsquery LANGUAGE sql STABLE
  RETURN coalesce(
    nullif(replace(array_to_tsvector(
      array_remove(string_to_array(translate(array_to_string(parts, '|'), ''' ', ''), '|'), ''))::text, ' ', '|'), '')::tsquery,
    ''::tsquery);

-- Leaves out a clause that another implies. So an invoice for a customer's cargo stays as it is when they gain a port.
CREATE FUNCTION all_of(clauses tsquery[]) RETURNS tsquery[] LANGUAGE plpgsql IMMUTABLE AS $$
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
END $$;

CREATE FUNCTION either_of(one tsquery[], other tsquery[]) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN all_of(ARRAY(SELECT any_of(ARRAY[a, b]::text[]) FROM unnest(one) a, unnest(other) b));
END $$;

-- ==== Each table's rule ====

-- A clause for each pair of ports among these shipments. A branch sees a shipment from or to one of its ports.
CREATE FUNCTION lanes_of(tenant uuid, shipment_ids uuid[]) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY(SELECT any_of(ports) FROM (
    SELECT DISTINCT (SELECT ARRAY[origin_port, destination_port] FROM shipments WHERE tenant_id = tenant AND id = wanted) ports
    FROM unnest(shipment_ids) wanted WHERE wanted IS NOT NULL) lanes);
END $$;

CREATE FUNCTION lanes_of(c customers) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY(SELECT any_of(ARRAY[origin_port, destination_port]) FROM shipments
    WHERE tenant_id = c.tenant_id AND customer_id = c.id GROUP BY origin_port, destination_port);
END $$;

-- A branch sees the customers that it created, and those with a shipment through its ports.
CREATE FUNCTION rule_of(c customers) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY[any_of(c.branch_id::text || lanes_of(c)::text[])];
END $$;

-- It sees a customer wholly if it also sees all their shipments and invoices.
CREATE FUNCTION whole_rule_of(c customers) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN all_of(c.seen_by || lanes_of(c)
    || ARRAY(SELECT unnest(seen_by) FROM invoices WHERE tenant_id = c.tenant_id AND customer_id = c.id));
END $$;

-- A branch sees a customer's record only if it sees the customer.
CREATE FUNCTION with_customer(tenant uuid, customer uuid, own tsquery[]) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN all_of(own || (SELECT seen_by FROM customers WHERE tenant_id = tenant AND id = customer));
END $$;

-- A branch sees the containers on its routes, and any other that holds some of its cargo.
CREATE FUNCTION rule_of(c containers) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN ARRAY[any_of(
    (SELECT ARRAY[origin_port, destination_port] FROM routes WHERE tenant_id = c.tenant_id AND id = c.route_id)
    || lanes_of(c.tenant_id,
      ARRAY(SELECT DISTINCT shipment_id FROM pieces WHERE tenant_id = c.tenant_id AND container_id = c.id))::text[])];
END $$;

-- A branch sees the whole of an invoice that bills any of its cargo, since that invoice can put the cargo on hold. One
-- that bills no cargo is seen by the branch that made it, and by those that see its container.
CREATE FUNCTION rule_of(i invoices) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
DECLARE
  parts text[] := lanes_of(i.tenant_id,
    i.shipment_id || ARRAY(SELECT shipment_id FROM invoice_shipments WHERE tenant_id = i.tenant_id AND invoice_id = i.id));
BEGIN
  IF parts = '{}' THEN
    parts := i.branch_id::text
      || (SELECT seen_by::text[] FROM containers WHERE tenant_id = i.tenant_id AND id = i.container_id);
  END IF;
  RETURN with_customer(i.tenant_id, i.customer_id, ARRAY[any_of(parts)]);
END $$;

-- A branch sees the payments that it took, and those for an invoice that it sees. A customer's credit can be used at
-- any branch, so all their branches see a payment that still holds credit.
CREATE FUNCTION rule_of(p payments) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
DECLARE
  own tsquery[] := ARRAY[any_of(ARRAY[p.branch_id::text])];
  of_invoice tsquery[];
BEGIN
  IF (SELECT sum(amount) FILTER (WHERE invoice_id IS NULL) > 0
    FROM allocations WHERE tenant_id = p.tenant_id AND payment_id = p.id)
  THEN
    RETURN with_customer(p.tenant_id, p.customer_id, '{}');
  END IF;
  FOR of_invoice IN
    SELECT DISTINCT (SELECT seen_by FROM invoices WHERE tenant_id = p.tenant_id AND id = linked.invoice_id) FROM (
      SELECT invoice_id FROM payment_invoices WHERE tenant_id = p.tenant_id AND payment_id = p.id
      UNION SELECT invoice_id FROM allocations WHERE tenant_id = p.tenant_id AND payment_id = p.id) linked
    WHERE invoice_id IS NOT NULL
  LOOP
    own := either_of(own, of_invoice);
  END LOOP;
  RETURN with_customer(p.tenant_id, p.customer_id, own);
END $$;

-- One signature covers the whole receipt, so a branch sees it only if it sees every shipment on it.
CREATE FUNCTION rule_of(r delivery_receipts) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN with_customer(r.tenant_id, r.customer_id, lanes_of(r.tenant_id,
    ARRAY(SELECT shipment_id FROM receipt_items WHERE tenant_id = r.tenant_id AND receipt_id = r.id)));
END $$;

CREATE FUNCTION rule_of(p pickup_requests) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN with_customer(p.tenant_id, p.customer_id, lanes_of(p.tenant_id, ARRAY[p.shipment_id]));
END $$;

CREATE FUNCTION rule_of(t tickets) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN with_customer(t.tenant_id, t.customer_id, lanes_of(t.tenant_id, ARRAY[t.shipment_id]));
END $$;

-- A message with an invoice is seen with it. Any other may hold a sign-in link, so only the branch that sent it sees it,
-- and for a notification also those that see the customer wholly.
CREATE FUNCTION rule_of(m messages) RETURNS tsquery[] LANGUAGE plpgsql STABLE AS $$
DECLARE
  own tsquery[] := ARRAY[any_of(ARRAY[m.branch_id::text])];
BEGIN
  IF m.invoice_id IS NOT NULL THEN
    own := (SELECT seen_by FROM invoices WHERE tenant_id = m.tenant_id AND id = m.invoice_id);
  ELSIF m.purpose = 'notification' AND m.customer_id IS NOT NULL THEN
    own := either_of(own, (SELECT wholly_seen_by FROM customers WHERE tenant_id = m.tenant_id AND id = m.customer_id));
  END IF;
  RETURN with_customer(m.tenant_id, m.customer_id, own);
END $$;

-- ==== Policies ====

-- Defines a function for policies to call, which returns the expression `answer`.
-- - It is SECURITY DEFINER, so that it triggers no other policy. It must therefore filter by tenant itself.
-- - It is PL/pgSQL, which the planner does not inline, and has COST 1, so the plans of users without a branch ignore it.
-- - current_tenant() is put in a sub-select, because one cached plan serves every tenant.
CREATE PROCEDURE define_branch_rule(signature text, answer text, result text DEFAULT 'boolean') LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %s RETURNS %s LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE COST 1
       SECURITY DEFINER SET search_path = public, pg_temp AS %L',
    signature, result,
    format('BEGIN RETURN (%s); END', replace(answer, 'current_tenant()', '(SELECT current_tenant())')));
END $$;

-- Call these two in a sub-select, so that they run once for a statement and not for each row. The ports are copied, since
-- a stored array would be unpacked again for each row that is tested.
CALL define_branch_rule('branch_ports()', $$
  ARRAY(SELECT unnest(ports) FROM branches WHERE tenant_id = current_tenant() AND id = current_branch())
$$, 'text[]');

CALL define_branch_rule('branch_tokens()', $$
  SELECT array_to_tsvector(ports || id::text) FROM branches WHERE tenant_id = current_tenant() AND id = current_branch()
$$, 'tsvector');

-- Limits users of a branch to the rows that meet `branch_rows`. Every table with isolate_by_tenant() needs this or
-- follow_parent(). Pass 'true' for company-wide settings and prices, and for rows reached only through another row or
-- by their own user.
CREATE PROCEDURE narrow_by_branch(target regclass, branch_rows text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('CREATE POLICY branch ON %s AS RESTRICTIVE USING (%s)', target,
    CASE branch_rows WHEN 'true' THEN 'true' ELSE format('(SELECT current_branch() IS NULL) OR (%s)', branch_rows) END);
END $$;

-- The condition that the caller sees the row of `parent` whose id is in the column `link`, by that table's own policies.
-- It is not EXISTS, for which the planner may hash every row of the parent that the caller sees.
CREATE FUNCTION sees(parent regclass, link text) RETURNS text LANGUAGE sql STABLE
  RETURN format('(SELECT true FROM %s parent WHERE parent.id = %s)', parent, link);

-- Limits both branches and customers to the rows whose parent they see. It is one policy, since every query pays to
-- start each sub-select, even one that never runs.
CREATE PROCEDURE follow_parent(target regclass, parent regclass, link text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE POLICY branch ON %s AS RESTRICTIVE
       USING ((SELECT current_branch() IS NULL AND current_customer() IS NULL) OR %s)',
    target, sees(parent, link));
END $$;

CREATE FUNCTION through_branch_ports() RETURNS text LANGUAGE sql IMMUTABLE
  RETURN 'destination_port = ANY((SELECT branch_ports())::text[]) OR origin_port = ANY((SELECT branch_ports())::text[])';

CALL narrow_by_branch('branches', 'id = current_branch()');
CALL narrow_by_branch('shipments', through_branch_ports());
CALL narrow_by_branch('unclaimed_cargo', through_branch_ports());
CALL narrow_by_branch('quotes',
  format('(%s) AND (customer_id IS NULL OR %s)', through_branch_ports(), sees('customers', 'customer_id')));

CALL narrow_by_branch('customers', '(SELECT branch_tokens()) @@ ALL(seen_by)');
CALL narrow_by_branch('containers', '(SELECT branch_tokens()) @@ ALL(seen_by)');
CALL narrow_by_branch('invoices', '(SELECT branch_tokens()) @@ ALL(seen_by)');
CALL narrow_by_branch('payments', '(SELECT branch_tokens()) @@ ALL(seen_by)');
CALL narrow_by_branch('delivery_receipts', '(SELECT branch_tokens()) @@ ALL(seen_by)');
CALL narrow_by_branch('pickup_requests', '(SELECT branch_tokens()) @@ ALL(seen_by)');
CALL narrow_by_branch('tickets', '(SELECT branch_tokens()) @@ ALL(seen_by)');
CALL narrow_by_branch('messages', '(SELECT branch_tokens()) @@ ALL(seen_by)');

-- A branch may read a container that holds its cargo, but may write only those on its own routes.
ALTER POLICY branch ON containers WITH CHECK (current_branch() IS NULL
  OR (SELECT ARRAY[origin_port, destination_port] && branch_ports() FROM routes WHERE routes.id = route_id));

CALL narrow_by_branch('drop_offs', sees('shipments', 'shipment_id'));
CALL narrow_by_branch('parcels', sees('customers', 'customer_id'));
CALL narrow_by_branch('invoice_shipments', sees('shipments', 'shipment_id'));
CALL narrow_by_branch('receipt_items', sees('shipments', 'shipment_id'));
CALL narrow_by_branch('billed_pieces', sees('pieces', 'piece_id'));
CALL narrow_by_branch('handed_pieces', sees('pieces', 'piece_id'));
CALL narrow_by_branch('missing_pieces', sees('pieces', 'piece_id'));
CALL narrow_by_branch('refused_scans', sees('pieces', 'piece_id'));
CALL narrow_by_branch('scans', sees('pieces', 'piece_id'));
CALL narrow_by_branch('alert_marks', sees('containers', 'container_id'));
CALL narrow_by_branch('load_plans', sees('containers', 'container_id'));
CALL narrow_by_branch('credit_notes', sees('invoices', 'invoice_id'));
CALL narrow_by_branch('payment_invoices', sees('invoices', 'invoice_id'));
CALL narrow_by_branch('ticket_files', sees('tickets', 'ticket_id'));

CALL narrow_by_branch('access_links',
  concat_ws(' AND ', 'mode = ''guest''', sees('shipments', 'shipment_id'), sees('customers', 'customer_id')));
CALL narrow_by_branch('allocations', format('CASE WHEN invoice_id IS NULL THEN %s ELSE %s END',
  sees('payments', 'payment_id'), sees('invoices', 'invoice_id')));
CALL narrow_by_branch('attachments', concat_ws(' OR ', sees('shipments', 'shipment_id'),
  sees('delivery_receipts', 'receipt_id'), sees('containers', 'container_id'), sees('unclaimed_cargo', 'unclaimed_id')));
CALL narrow_by_branch('cash_counts', '(SELECT branch_id = current_branch() FROM users WHERE users.id = cashier_id)');
CALL narrow_by_branch('opt_outs',
  'EXISTS (SELECT FROM customers WHERE email = recipient) OR EXISTS (SELECT FROM customers WHERE phone = recipient)');

-- Also hides notifications that a user received before joining the branch.
CALL narrow_by_branch('notifications', format(
  'customer_id IS NULL AND (type = ''security''
    OR (SELECT %s OR %s OR %s OR %s FROM CAST(details #>> ''{records,0,id}'' AS uuid) record_id))',
  sees('shipments', 'record_id'), sees('tickets', 'record_id'), sees('payments', 'record_id'),
  sees('customers', 'record_id')));

-- A customer is not listed in a container if all their cargo in it belongs to other branches. This is a function,
-- because it reads cargo that the branch does not see, and because a policy of containers reads this table.
CALL define_branch_rule('branch_sees_aboard(container uuid, customer uuid, tokens tsvector)', $$
  SELECT tokens @@ ALL(c.seen_by)
    AND (SELECT tokens @@ ALL(seen_by) FROM containers WHERE tenant_id = c.tenant_id AND id = container)
    AND (tokens @@ ALL(c.wholly_seen_by) OR (
      SELECT coalesce(bool_or(ARRAY[s.origin_port, s.destination_port] && tsvector_to_array(tokens)), true)
      FROM shipments s WHERE s.tenant_id = c.tenant_id AND s.customer_id = c.id AND EXISTS (
        SELECT FROM pieces p WHERE p.tenant_id = s.tenant_id AND p.shipment_id = s.id AND p.container_id = container)))
  FROM customers c WHERE tenant_id = current_tenant() AND id = customer
$$);

CALL narrow_by_branch('container_customers', 'branch_sees_aboard(container_id, customer_id, (SELECT branch_tokens()))');

-- How many rows of container_customers that policy passes for a container. Most need only the first test.
CALL define_branch_rule('count_seen_aboard(container uuid, tokens tsvector)', $$
  SELECT count(*) FROM container_customers a WHERE tenant_id = current_tenant() AND container_id = container
    AND (SELECT tokens @@ ALL(seen_by) FROM containers WHERE tenant_id = current_tenant() AND id = container)
    AND ((SELECT tokens @@ ALL(wholly_seen_by) FROM customers WHERE tenant_id = a.tenant_id AND id = a.customer_id)
      OR branch_sees_aboard(container, customer_id, tokens))
$$, 'int');

-- The part of a payment allocated to invoices that the branch cannot see. Its statements subtract this to balance.
CALL define_branch_rule('paid_outside_branch(payment uuid, tokens tsvector)', $$
  SELECT coalesce(sum(amount) FILTER (WHERE NOT tokens @@ ALL(
    (SELECT seen_by FROM invoices i WHERE i.tenant_id = a.tenant_id AND i.id = a.invoice_id)::tsquery[])), 0)
  FROM allocations a WHERE tenant_id = current_tenant() AND payment_id = payment
$$, 'bigint');

-- ==== Storing the rules ====

-- A rule is computed only after its customer is locked, in a later statement, so it misses no concurrent change:
-- - A new record takes FOR KEY SHARE, as its foreign key would anyway.
-- - A refresh of records takes FOR NO KEY UPDATE, which the request that changes them holds already.
-- - A refresh of the customer takes FOR UPDATE, which excludes both. Only it can hold up a new record.
-- A container's rule is guarded by its own row.

-- Defines a trigger function that runs as the owner. Its plans are kept, or PostgreSQL would plan each statement that
-- takes an array of ids anew, which makes saving an allocation half again as slow.
CREATE PROCEDURE define_rule_trigger(name text, body text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %1$I() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp
       SET plan_cache_mode = force_generic_plan AS %2$L;
     REVOKE EXECUTE ON FUNCTION %1$I() FROM PUBLIC',
    name, body);
END $$;

-- Sets a row's `seen_by` when it is inserted, or one of `inputs` is written. Writing `seen_by` itself only recomputes
-- it, so no request can forge it. Also defines refresh_<target>(tenant, ids), which rewrites the rows that are stale.
CREATE PROCEDURE store_rule(target regclass, inputs text, guard regclass DEFAULT 'customers', guard_id text DEFAULT 'customer_id')
LANGUAGE plpgsql AS $$
BEGIN
  CALL define_rule_trigger('set_rule_of_' || target, format($body$
BEGIN
  PERFORM FROM %s WHERE tenant_id = NEW.tenant_id AND id = NEW.%I FOR KEY SHARE;
  NEW.seen_by := rule_of(NEW);
  RETURN NEW;
END $body$, guard, guard_id));
  EXECUTE format('CREATE TRIGGER set_rule BEFORE INSERT OR UPDATE OF seen_by, %2$s ON %1$s
    FOR EACH ROW EXECUTE FUNCTION set_rule_of_%1$s()', target, inputs);
  EXECUTE format($create$
CREATE FUNCTION refresh_%1$s(tenant uuid, ids uuid[]) RETURNS void LANGUAGE plpgsql AS $body$
BEGIN
  IF ids = '{}' THEN RETURN; END IF;
  PERFORM FROM %2$s WHERE tenant_id = tenant
    AND id = ANY(ARRAY(SELECT %3$I FROM %1$s WHERE tenant_id = tenant AND id = ANY(ids))) ORDER BY id FOR NO KEY UPDATE;
  ids := ARRAY(SELECT id FROM %1$s r WHERE tenant_id = tenant AND id = ANY(ids) AND seen_by IS DISTINCT FROM rule_of(r));
  IF ids <> '{}' THEN UPDATE %1$s SET seen_by = NULL WHERE tenant_id = tenant AND id = ANY(ids); END IF;
END $body$ $create$, target, guard, guard_id);
END $$;

CALL store_rule('containers', 'route_id', 'containers', 'id');
CALL store_rule('invoices', 'customer_id, branch_id, container_id, shipment_id');
CALL store_rule('payments', 'customer_id, branch_id');
CALL store_rule('delivery_receipts', 'customer_id');
CALL store_rule('pickup_requests', 'customer_id, shipment_id');
CALL store_rule('tickets', 'customer_id, shipment_id');
CALL store_rule('messages', 'customer_id, branch_id, invoice_id, purpose');

-- The same for customers, who have two rules. A new one has no records to look up.
CALL define_rule_trigger('set_rule_of_customers', $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    NEW.seen_by := ARRAY[any_of(ARRAY[NEW.branch_id::text])];
    NEW.wholly_seen_by := NEW.seen_by;
  ELSE
    NEW.seen_by := rule_of(NEW);
    NEW.wholly_seen_by := whole_rule_of(NEW);
  END IF;
  RETURN NEW;
END $$);

CREATE TRIGGER set_rule BEFORE INSERT OR UPDATE OF seen_by, wholly_seen_by, branch_id ON customers
  FOR EACH ROW EXECUTE FUNCTION set_rule_of_customers();

CREATE FUNCTION refresh_customers(tenant uuid, ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM customers WHERE tenant_id = tenant AND id = ANY(ids) ORDER BY id FOR UPDATE;
  UPDATE customers c SET seen_by = NULL WHERE tenant_id = tenant AND id = ANY(ids)
    AND (seen_by IS DISTINCT FROM rule_of(c) OR wholly_seen_by IS DISTINCT FROM whole_rule_of(c));
END $$;

-- Whether one more shipment on this lane leaves the customer's rules as they are.
CREATE FUNCTION covers_lane(c customers, lane tsquery) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN lane <@ ALL(c.seen_by) AND lane @> ANY(c.wholly_seen_by);
END $$;

-- Takes the refresh's lock before the foreign key takes its own. Otherwise two first shipments would each hold the
-- weaker lock, and deadlock.
CALL define_rule_trigger('lock_for_new_lane', $$
BEGIN
  PERFORM FROM customers c WHERE tenant_id = NEW.tenant_id AND id = NEW.customer_id
    AND NOT covers_lane(c, any_of(ARRAY[NEW.origin_port, NEW.destination_port])) FOR UPDATE;
  RETURN NEW;
END $$);

CREATE TRIGGER lock_for_new_lane BEFORE INSERT ON shipments FOR EACH ROW EXECUTE FUNCTION lock_for_new_lane();

-- ==== What each rule depends on ====

-- Runs `steps` after a statement that changes `columns` of `source`. `changed` holds the old and new values of those
-- columns, with `added` true for the new ones. `steps` get the `tenant`, and as `ids` the values of `key` for the changed
-- rows that meet `matters`. A company that is being deleted is not refreshed.
CREATE PROCEDURE after_change(
  name text, source regclass, operations text[], columns text, key text, steps text, matters text DEFAULT 'true'
) LANGUAGE plpgsql AS $$
DECLARE
  changes jsonb := jsonb_build_object(
    'INSERT', 'SELECT tenant_id, %1$s, true AS added FROM new_rows',
    'UPDATE', 'SELECT tenant_id, %1$s, sum(sign) > 0 AS added
          FROM (SELECT tenant_id, %1$s, 1 AS sign FROM new_rows UNION ALL SELECT tenant_id, %1$s, -1 FROM old_rows) versions
          GROUP BY tenant_id, %1$s HAVING sum(sign) <> 0',
    'DELETE', 'SELECT tenant_id, %1$s, false AS added FROM old_rows
          WHERE (SELECT deleted_at IS NULL FROM tenants WHERE tenants.id = tenant_id)');
  cases text := (
    SELECT string_agg(format($case$
    WHEN %L THEN OPEN stale FOR
      SELECT tenant_id, array_agg(DISTINCT %I) FROM (
        %s) changed
      WHERE %s GROUP BY tenant_id;$case$, op, key, format(changes->>op, columns), matters), '')
    FROM unnest(operations) op);
  operation text;
BEGIN
  CALL define_rule_trigger(name, format($body$
DECLARE
  stale refcursor;
  tenant uuid;
  ids uuid[];
BEGIN
  CASE TG_OP%s
  END CASE;
  LOOP
    FETCH stale INTO tenant, ids;
    EXIT WHEN NOT FOUND;
    %s
  END LOOP;
  CLOSE stale;
  RETURN NULL;
END $body$, cases, btrim(steps, E' \n')));
  FOREACH operation IN ARRAY operations LOOP
    EXECUTE format('CREATE TRIGGER %I AFTER %s ON %s REFERENCING %s %s FOR EACH STATEMENT EXECUTE FUNCTION %I()',
      name || '_' || lower(operation), operation, source,
      CASE WHEN operation <> 'INSERT' THEN 'OLD TABLE AS old_rows' END,
      CASE WHEN operation <> 'DELETE' THEN 'NEW TABLE AS new_rows' END,
      name);
  END LOOP;
END $$;

CALL after_change('follow_route_ports', 'routes', '{UPDATE}', 'id, origin_port, destination_port', 'id', $$
  PERFORM refresh_containers(tenant, ARRAY(SELECT id FROM containers WHERE tenant_id = tenant AND route_id = ANY(ids)));
$$);

-- Cargo between the ports of a container's own route adds nothing to its rule.
CALL after_change('follow_cargo_aboard', 'pieces', '{INSERT, UPDATE, DELETE}', 'shipment_id, container_id', 'container_id', $$
  PERFORM refresh_containers(tenant, ids);
$$, matters => $$container_id IS NOT NULL AND
  (SELECT ARRAY[origin_port, destination_port] FROM shipments WHERE tenant_id = changed.tenant_id AND id = shipment_id)
  IS DISTINCT FROM (SELECT ARRAY[origin_port, destination_port] FROM routes WHERE tenant_id = changed.tenant_id
    AND id = (SELECT route_id FROM containers WHERE tenant_id = changed.tenant_id AND id = changed.container_id))$$);

CALL after_change('follow_container_rule', 'containers', '{UPDATE}', 'id, seen_by', 'id', $$
  PERFORM refresh_invoices(tenant, ARRAY(SELECT id FROM invoices WHERE tenant_id = tenant AND container_id = ANY(ids)));
$$);

CALL after_change('follow_customer_lanes', 'shipments', '{INSERT, UPDATE, DELETE}',
  'customer_id, origin_port, destination_port', 'customer_id', $$
  PERFORM refresh_customers(tenant, ids);
$$, matters => $$TG_OP <> 'INSERT' OR NOT (SELECT covers_lane(c, any_of(ARRAY[origin_port, destination_port]))
  FROM customers c WHERE tenant_id = changed.tenant_id AND id = customer_id)$$);

CALL after_change('follow_shipment_ports', 'shipments', '{UPDATE}', 'id, origin_port, destination_port', 'id', $$
  PERFORM refresh_containers(tenant, ARRAY(SELECT container_id FROM pieces WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_invoices(tenant, ARRAY(SELECT id FROM invoices WHERE tenant_id = tenant AND shipment_id = ANY(ids)
    UNION SELECT invoice_id FROM invoice_shipments WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_delivery_receipts(tenant,
    ARRAY(SELECT receipt_id FROM receipt_items WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_pickup_requests(tenant,
    ARRAY(SELECT id FROM pickup_requests WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
  PERFORM refresh_tickets(tenant, ARRAY(SELECT id FROM tickets WHERE tenant_id = tenant AND shipment_id = ANY(ids)));
$$);

CALL after_change('follow_customer_rule', 'customers', '{UPDATE}', 'id, seen_by', 'id', $$
  PERFORM refresh_invoices(tenant, ARRAY(SELECT id FROM invoices WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_payments(tenant, ARRAY(SELECT id FROM payments WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_delivery_receipts(tenant,
    ARRAY(SELECT id FROM delivery_receipts WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_pickup_requests(tenant,
    ARRAY(SELECT id FROM pickup_requests WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  PERFORM refresh_tickets(tenant, ARRAY(SELECT id FROM tickets WHERE tenant_id = tenant AND customer_id = ANY(ids)));
$$);

CALL after_change('follow_whole_rule', 'customers', '{UPDATE}', 'id, seen_by, wholly_seen_by', 'id', $$
  PERFORM refresh_messages(tenant, ARRAY(SELECT id FROM messages WHERE tenant_id = tenant AND customer_id = ANY(ids)));
$$);

CALL after_change('follow_invoice_cargo', 'invoice_shipments', '{INSERT, DELETE}', 'invoice_id', 'invoice_id', $$
  PERFORM refresh_invoices(tenant, ids);
$$);

CALL after_change('follow_invoice_rule', 'invoices', '{UPDATE}', 'id, seen_by', 'id', $$
  PERFORM refresh_payments(tenant, ARRAY(SELECT payment_id FROM payment_invoices WHERE tenant_id = tenant AND invoice_id = ANY(ids)
    UNION SELECT payment_id FROM allocations WHERE tenant_id = tenant AND invoice_id = ANY(ids)));
  PERFORM refresh_messages(tenant, ARRAY(SELECT id FROM messages WHERE tenant_id = tenant AND invoice_id = ANY(ids)));
$$);

-- An invoice for a customer's own cargo is implied by their lanes, so it does not change who sees them wholly.
CALL after_change('follow_customer_invoices', 'invoices', '{INSERT, UPDATE, DELETE}', 'customer_id, seen_by', 'customer_id', $$
  PERFORM refresh_customers(tenant, ids);
$$, matters => $$(SELECT CASE WHEN added THEN all_of(wholly_seen_by || changed.seen_by) <> wholly_seen_by
    ELSE changed.seen_by && wholly_seen_by END
  FROM customers WHERE tenant_id = changed.tenant_id AND id = customer_id)$$);

CALL after_change('follow_payment_invoices', 'payment_invoices', '{INSERT}', 'payment_id', 'payment_id', $$
  PERFORM refresh_payments(tenant, ids);
$$);

-- Money on an invoice that the payment was taken for adds nothing to its rule.
CALL after_change('follow_allocations', 'allocations', '{INSERT}', 'payment_id, invoice_id', 'payment_id', $$
  PERFORM refresh_payments(tenant, ids);
$$, matters => $$(SELECT true FROM payment_invoices link
  WHERE link.tenant_id = changed.tenant_id AND link.payment_id = changed.payment_id AND link.invoice_id = changed.invoice_id)
  IS NULL$$);

CALL after_change('follow_receipt_items', 'receipt_items', '{INSERT}', 'receipt_id', 'receipt_id', $$
  PERFORM refresh_delivery_receipts(tenant, ids);
$$);

-- Recomputes every tenant's rules, each after those that it reads, for rows that were written with triggers off. It
-- blocks writes to these tables until its transaction ends.
CREATE PROCEDURE refresh_seen_by() LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET jit = off AS $$
DECLARE
  step text[];
BEGIN
  FOREACH step SLICE 1 IN ARRAY '{
    {containers, seen_by, rule_of}, {customers, seen_by, rule_of}, {invoices, seen_by, rule_of},
    {customers, wholly_seen_by, whole_rule_of}, {payments, seen_by, rule_of}, {delivery_receipts, seen_by, rule_of},
    {pickup_requests, seen_by, rule_of}, {tickets, seen_by, rule_of}, {messages, seen_by, rule_of}}'::text[]
  LOOP
    EXECUTE format(
      'ALTER TABLE %1$I DISABLE TRIGGER USER;
       WITH fresh AS MATERIALIZED (SELECT ctid AS place, %2$I AS stored, %3$I(r) AS rule FROM %1$I r)
       UPDATE %1$I SET %2$I = rule FROM fresh WHERE ctid = place AND stored IS DISTINCT FROM rule;
       ALTER TABLE %1$I ENABLE TRIGGER USER',
      VARIADIC step);
  END LOOP;
END $$;

-- What a branch sees, worked out from the records on every call. It is slow and plain, and is the oracle for the stored
-- rules of packages/db/sql/branches.sql. It runs as the owner, with the request's settings.

CREATE SCHEMA oracle;
SET LOCAL search_path = oracle, public;

CREATE PROCEDURE define_branch_rule(signature text, answer text, result text DEFAULT 'boolean') LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('CREATE FUNCTION %s RETURNS %s LANGUAGE plpgsql STABLE STRICT AS %L',
    signature, result, format('BEGIN RETURN (%s); END', answer));
END $$;

CALL define_branch_rule('branch_ports()', $$
  SELECT ports FROM branches WHERE tenant_id = current_tenant() AND id = current_branch()
$$, 'text[]');

CALL define_branch_rule('branch_serves_route(uuid)', $$
  EXISTS (SELECT FROM routes WHERE tenant_id = current_tenant() AND id = $1
    AND ARRAY[origin_port, destination_port] && (SELECT branch_ports()))
$$);

CALL define_branch_rule('branch_has_user(uuid)', $$
  EXISTS (SELECT FROM users WHERE tenant_id = current_tenant() AND id = $1 AND branch_id = current_branch())
$$);

-- A branch sees the customers that it created, and those with a shipment through its ports.
CALL define_branch_rule('branch_sees(c customers)', $$
  coalesce(c.branch_id = current_branch(), false) OR EXISTS (
    SELECT FROM shipments s WHERE s.tenant_id = current_tenant() AND s.customer_id = c.id
      AND ARRAY[s.origin_port, s.destination_port] && (SELECT branch_ports()))
$$);

CALL define_branch_rule('branch_sees_customer(uuid)', $$
  coalesce((SELECT branch_sees(c) FROM customers c WHERE tenant_id = current_tenant() AND id = $1), false)
$$);

-- A branch sees the whole of an invoice that bills any of its cargo, since that invoice can put the cargo on hold.
CALL define_branch_rule('branch_sees(i invoices)', $$
  coalesce(
    (SELECT bool_or(ARRAY[s.origin_port, s.destination_port]
        && (SELECT ports FROM branches WHERE tenant_id = current_tenant() AND id = current_branch()))
      FROM (SELECT i.shipment_id
        UNION ALL SELECT shipment_id FROM invoice_shipments WHERE tenant_id = current_tenant() AND invoice_id = i.id) cargo
      JOIN shipments s ON s.tenant_id = current_tenant() AND s.id = cargo.shipment_id),
    i.branch_id = current_branch() OR branch_sees_container(i.container_id),
    false) AND branch_sees_customer(i.customer_id)
$$);

CALL define_branch_rule('branch_sees_invoice(uuid)', $$
  coalesce((SELECT branch_sees(i) FROM invoices i WHERE tenant_id = current_tenant() AND id = $1), false)
$$);

-- A customer's credit can be used at any branch, so all their branches see a payment that still holds credit.
CALL define_branch_rule('branch_sees(p payments)', $$
  branch_sees_customer(p.customer_id) AND (
    coalesce(p.branch_id = current_branch(), false)
    OR (SELECT coalesce(bool_or(branch_sees_invoice(invoice_id)), false)
      FROM payment_invoices WHERE tenant_id = current_tenant() AND payment_id = p.id)
    OR (SELECT coalesce(bool_or(branch_sees_invoice(invoice_id)), false)
          OR coalesce(sum(amount) FILTER (WHERE invoice_id IS NULL), 0) > 0
      FROM allocations WHERE tenant_id = current_tenant() AND payment_id = p.id))
$$);

CALL define_branch_rule('branch_sees_payment(uuid)', $$
  coalesce((SELECT branch_sees(p) FROM payments p WHERE tenant_id = current_tenant() AND id = $1), false)
$$);

-- The part of a payment allocated to invoices that the branch cannot see. Its statements subtract this to balance.
CALL define_branch_rule('paid_outside_branch(uuid, tsvector)', $$
  SELECT coalesce(sum(amount) FILTER (WHERE NOT branch_sees_invoice(invoice_id)), 0) FROM allocations
  WHERE current_branch() IS NOT NULL AND tenant_id = current_tenant() AND payment_id = $1
$$, 'bigint');

CALL define_branch_rule('branch_sees_shipment(uuid)', $$
  EXISTS (SELECT FROM shipments s JOIN branches b ON b.tenant_id = s.tenant_id AND b.id = current_branch()
    WHERE s.tenant_id = current_tenant() AND s.id = $1 AND ARRAY[s.origin_port, s.destination_port] && b.ports)
$$);

CALL define_branch_rule('branch_sees_piece(uuid)', $$
  coalesce((SELECT branch_sees_shipment(shipment_id) FROM pieces WHERE tenant_id = current_tenant() AND id = $1), false)
$$);

-- A branch also sees a container of another route if it holds some of the branch's cargo.
CALL define_branch_rule('branch_sees(c containers)', $$
  branch_serves_route(c.route_id) OR EXISTS (
    SELECT FROM shipments s
    WHERE s.tenant_id = current_tenant() AND ARRAY[s.origin_port, s.destination_port] && (SELECT branch_ports())
      AND s.id IN (SELECT shipment_id FROM pieces WHERE tenant_id = current_tenant() AND container_id = c.id))
$$);

CALL define_branch_rule('branch_sees_container(uuid)', $$
  coalesce((SELECT branch_sees(c) FROM containers c WHERE tenant_id = current_tenant() AND id = $1), false)
$$);

-- A customer is not listed in a container if all their cargo in it belongs to other branches.
CALL define_branch_rule('branch_sees(a container_customers)', $$
  branch_sees_customer(a.customer_id) AND branch_sees_container(a.container_id) AND (
    SELECT coalesce(bool_or(branch_sees_shipment(s.id)), true) FROM shipments s
    WHERE s.tenant_id = current_tenant() AND s.customer_id = a.customer_id AND EXISTS (
      SELECT FROM pieces p WHERE p.tenant_id = s.tenant_id AND p.shipment_id = s.id AND p.container_id = a.container_id))
$$);

-- One signature covers the whole receipt, so a branch sees it only if it sees every shipment on it.
CALL define_branch_rule('branch_sees(r delivery_receipts)', $$
  branch_sees_customer(r.customer_id) AND (
    SELECT coalesce(bool_and(branch_sees_shipment(shipment_id)), true)
    FROM receipt_items WHERE tenant_id = current_tenant() AND receipt_id = r.id)
$$);

CALL define_branch_rule('branch_sees_receipt(uuid)', $$
  coalesce((SELECT branch_sees(r) FROM delivery_receipts r WHERE tenant_id = current_tenant() AND id = $1), false)
$$);

CALL define_branch_rule('branch_sees_unclaimed(uuid)', $$
  EXISTS (SELECT FROM unclaimed_cargo WHERE tenant_id = current_tenant() AND id = $1
    AND ARRAY[origin_port, destination_port] && (SELECT branch_ports()))
$$);

-- A notification's message is visible only to a branch that sees all of the customer's shipments and invoices. Other
-- messages may hold a sign-in link, so only the branch that sent them sees them.
CALL define_branch_rule('branch_sees(m messages)', $$
  coalesce(branch_sees_customer(m.customer_id), true) AND CASE
    WHEN m.invoice_id IS NOT NULL THEN branch_sees_invoice(m.invoice_id)
    WHEN m.branch_id = current_branch() THEN true
    WHEN m.purpose = 'notification' AND m.customer_id IS NOT NULL THEN
      (SELECT coalesce(bool_and(branch_sees_shipment(id)), true)
        FROM shipments WHERE tenant_id = current_tenant() AND customer_id = m.customer_id)
      AND (SELECT coalesce(bool_and(branch_sees(i)), true)
        FROM invoices i WHERE tenant_id = current_tenant() AND customer_id = m.customer_id)
    ELSE false END
$$);

CALL define_branch_rule('branch_sees_address(text)', $$
  EXISTS (SELECT FROM customers c
    WHERE tenant_id = current_tenant() AND CASE WHEN $1 IN (email, phone) THEN branch_sees(c) END)
$$);

-- For any kind of record that a notification to the team may name.
CALL define_branch_rule('branch_sees_record(uuid)', $$
  branch_sees_shipment($1) OR branch_sees_ticket($1) OR branch_sees_payment($1) OR branch_sees_customer($1)
$$);

CALL define_branch_rule('branch_sees(t tickets)', $$
  branch_sees_customer(t.customer_id) AND coalesce(branch_sees_shipment(t.shipment_id), true)
$$);

CALL define_branch_rule('branch_sees_ticket(uuid)', $$
  coalesce((SELECT branch_sees(t) FROM tickets t WHERE tenant_id = current_tenant() AND id = $1), false)
$$);

-- The rows of each table that a branch sees.
CREATE TABLE conditions (name text, condition text);
INSERT INTO conditions VALUES
  ('branches', $$id = current_branch()$$),
  ('attachments', $$coalesce(branch_sees_receipt(receipt_id), branch_sees_shipment(shipment_id), branch_sees_container(container_id),
    branch_sees_unclaimed(unclaimed_id))$$),
  ('customers', $$branch_sees(customers)$$),
  ('access_links', $$mode = 'guest' AND branch_sees_shipment(shipment_id) AND branch_sees_customer(customer_id)$$),
  ('booked_rates', $$branch_sees_shipment(shipment_id)$$),
  ('invoices', $$branch_sees(invoices)$$),
  ('invoice_lines', $$branch_sees_invoice(invoice_id)$$),
  ('invoice_shipments', $$branch_sees_shipment(shipment_id)$$),
  ('billed_pieces', $$branch_sees_piece(piece_id)$$),
  ('uninvoiced_pieces', $$branch_sees_shipment(shipment_id)$$),
  ('credit_notes', $$branch_sees_invoice(invoice_id)$$),
  ('payments', $$branch_sees(payments)$$),
  ('payment_invoices', $$branch_sees_invoice(invoice_id)$$),
  ('refunds', $$branch_sees_payment(payment_id)$$),
  ('allocations', $$coalesce(branch_sees_invoice(invoice_id), branch_sees_payment(payment_id))$$),
  ('cash_counts', $$branch_has_user(cashier_id)$$),
  ('shipments', $$ARRAY[origin_port, destination_port] && (SELECT branch_ports())$$),
  ('shipment_items', $$branch_sees_shipment(shipment_id)$$),
  ('pieces', $$branch_sees_shipment(shipment_id)$$),
  ('shipment_events', $$branch_sees_shipment(shipment_id)$$),
  ('containers', $$branch_sees(containers)$$),
  ('container_customers', $$branch_sees(container_customers)$$),
  ('bookings', $$branch_sees_shipment(shipment_id)$$),
  ('pickup_requests', $$branch_sees_shipment(shipment_id) AND branch_sees_customer(customer_id)$$),
  ('delivery_receipts', $$branch_sees(delivery_receipts)$$),
  ('receipt_items', $$branch_sees_shipment(shipment_id)$$),
  ('handed_pieces', $$branch_sees_piece(piece_id)$$),
  ('receipt_signatures', $$branch_sees_receipt(receipt_id)$$),
  ('drop_offs', $$branch_sees_shipment(shipment_id)$$),
  ('unclaimed_cargo', $$ARRAY[origin_port, destination_port] && (SELECT branch_ports())$$),
  ('scans', $$branch_sees_piece(piece_id)$$),
  ('refused_scans', $$branch_sees_piece(piece_id)$$),
  ('missing_pieces', $$branch_sees_piece(piece_id)$$),
  ('alert_marks', $$branch_sees_container(container_id)$$),
  ('load_plans', $$branch_sees_container(container_id)$$),
  ('messages', $$branch_sees(messages)$$),
  ('opt_outs', $$branch_sees_address(recipient)$$),
  ('notifications', $$customer_id IS NULL AND (type = 'security' OR branch_sees_record((details #>> '{records,0,id}')::uuid))$$),
  ('tickets', $$branch_sees(tickets)$$),
  ('ticket_replies', $$branch_sees_ticket(ticket_id)$$),
  ('ticket_files', $$branch_sees_ticket(ticket_id)$$),
  ('journey_events', $$branch_sees_shipment(shipment_id)$$);

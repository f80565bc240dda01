-- The functions, policies, triggers and grants for the tables in prisma/schema/billing.prisma.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations.

-- ==== tariffs ====

-- Customers read prices and exchange rates for quotes.
CALL isolate_by_tenant('tariffs', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('tariffs', 'true');
CALL audit_table('tariffs', 'tariff', 'id', 'id', '',
  'route_id shipment_type basis currency rate minimum_units kg_per_cbm documentation_fee handling_fee
   insurance_percent valid_from valid_until');

-- ==== cargo_categories ====

CALL isolate_by_tenant('cargo_categories', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('cargo_categories', 'true');
CALL audit_table('cargo_categories', 'cargo_category', 'id', 'id', 'name', 'name shipment_type archived_at');

-- ==== tariff_rates ====

CALL isolate_by_tenant('tariff_rates', 'SELECT, INSERT, DELETE', 'true');
CALL narrow_by_branch('tariff_rates', 'true');
-- A tariff's rates and surcharges are all replaced on each save, so each is identified by its position.
CALL audit_table('tariff_rates', 'tariff', 'tariff_id', 'position', '', 'category_id from_units rate');

-- ==== tariff_surcharges ====

CALL isolate_by_tenant('tariff_surcharges', 'SELECT, INSERT, DELETE', 'true');
CALL narrow_by_branch('tariff_surcharges', 'true');
CALL audit_table('tariff_surcharges', 'tariff', 'tariff_id', 'position', 'name', 'name basis amount');

-- ==== customer_rates ====

CALL isolate_by_tenant('customer_rates', 'SELECT, INSERT, UPDATE, DELETE', 'customer_id = (SELECT current_customer())');
CALL follow_parent('customer_rates', 'customers', 'customer_id');
CALL audit_table('customer_rates', 'customer', 'customer_id', 'id', '',
  'customer_id route_id shipment_type category_id rate currency basis');

-- ==== exchange_rates ====

CALL isolate_by_tenant('exchange_rates', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('exchange_rates', 'true');
CALL audit_table('exchange_rates', 'exchange_rate', 'id', 'id', 'currency',
  'base_currency currency rate effective_date');

-- ==== booked_rates ====

CALL isolate_by_tenant('booked_rates', 'SELECT, INSERT, UPDATE (terms), DELETE', 'true');
CALL follow_parent('booked_rates', 'shipments', 'shipment_id');

-- ==== invoices ====

CALL isolate_by_tenant('invoices', 'SELECT, INSERT, UPDATE', 'false');
-- Customers do not see drafts.
ALTER POLICY customer ON invoices USING (
  customer_id BETWEEN first_customer() AND last_customer()
  AND (issued_at IS NOT NULL OR (SELECT current_customer() IS NULL)));
CALL audit_table('invoices', 'invoice', 'id', 'id', 'invoice_number',
  'invoice_number customer_id kind container_id shipment_id currency tax_rate discount tax_amount total amount_paid
   amount_credited amount_due issue_date due_date notes payment_terms issued_at sent_at cancelled_at cancel_reason');

-- Drafts and issued invoices share a table, so column privileges cannot make issued ones immutable.
CREATE FUNCTION refuse_change_to_issued_invoice() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The amounts and parties of invoice % cannot change', OLD.invoice_number;
END $$;

CREATE TRIGGER issued_is_final
  BEFORE UPDATE OF invoice_number, currency, subtotal, discount, tax_amount, total, taxes, issue_date, issued_at, seller,
    buyer
  ON invoices FOR EACH ROW WHEN (OLD.issued_at IS NOT NULL) EXECUTE FUNCTION refuse_change_to_issued_invoice();

-- An issued invoice moves to another customer only in a merge. The buyer that it prints never changes.
CREATE TRIGGER issued_keeps_its_customer BEFORE UPDATE OF customer_id ON invoices FOR EACH ROW
  WHEN (OLD.issued_at IS NOT NULL AND NOT are_merged(OLD.tenant_id, OLD.customer_id, NEW.customer_id))
  EXECUTE FUNCTION refuse_change_to_issued_invoice();

-- ==== invoice_lines ====

CALL isolate_by_tenant('invoice_lines', 'SELECT, INSERT, DELETE', 'true');
CALL follow_parent('invoice_lines', 'invoices', 'invoice_id');
-- A draft's lines are all replaced on each save, so a line is identified by its position.
CALL audit_table('invoice_lines', 'invoice', 'invoice_id', 'position', 'description',
  'description quantity unit_price tax_rate');

-- ==== invoice_shipments ====

CALL isolate_by_tenant('invoice_shipments', 'SELECT, INSERT, UPDATE (turn, terms), DELETE',
  'EXISTS (SELECT FROM invoices WHERE invoices.id = invoice_id)');

-- ==== billed_pieces ====

CALL isolate_by_tenant('billed_pieces', 'SELECT, INSERT, DELETE',
  'EXISTS (SELECT FROM invoices WHERE invoices.id = invoice_id)');

-- ==== credit_notes ====

CALL isolate_by_tenant('credit_notes', 'SELECT, INSERT, UPDATE (voided_at, void_reason)', 'false');
ALTER POLICY customer ON credit_notes USING (customer_id BETWEEN first_customer() AND last_customer());
CALL audit_table('credit_notes', 'invoice', 'invoice_id', 'id', 'credit_note_number',
  'kind total tax_amount description reason');

-- ==== payments ====

CALL isolate_by_tenant('payments',
  'SELECT, INSERT, UPDATE (status, settled_at, applied_amount, credit_amount, remaining_balance, refunded_amount,
    converted_refunds, reversed_at, reversal_reason, version)',
  'false');
ALTER POLICY customer ON payments USING (customer_id BETWEEN first_customer() AND last_customer());
CALL audit_table('payments', 'payment', 'id', 'id', 'receipt_number',
  'customer_id method status amount refunded_amount exchange_rate invoice_currency discount transaction_reference
   notes payment_date');

-- ==== payment_invoices ====

CALL isolate_by_tenant('payment_invoices', 'SELECT, INSERT',
  'EXISTS (SELECT FROM payments WHERE payments.id = payment_id)');

-- ==== refunds ====

CALL isolate_by_tenant('refunds', 'SELECT, INSERT, UPDATE (voided_at, void_reason)', 'true');
CALL follow_parent('refunds', 'payments', 'payment_id');
CALL audit_table('refunds', 'payment', 'payment_id', 'id', 'refund_number', 'amount reason');

-- ==== allocations ====

CALL isolate_by_tenant('allocations', 'SELECT, INSERT', 'false');
ALTER POLICY customer ON allocations USING (customer_id BETWEEN first_customer() AND last_customer());

-- ==== cash_counts ====

CALL isolate_by_tenant('cash_counts', 'SELECT, INSERT', 'false');

-- ==== container_costs ====

CALL isolate_by_tenant('container_costs', 'SELECT, INSERT, UPDATE, DELETE', 'false');
CALL narrow_by_branch('container_costs', 'false');
CALL audit_table('container_costs', 'container', 'container_id', 'id', 'description',
  'category description currency amount cost_date');

-- ==== invoice_tallies ====

CALL isolate_by_tenant('invoice_tallies', 'SELECT', 'false');
-- The rows for payments have no rule, so no branch sees them.
CALL narrow_by_branch('invoice_tallies', '(SELECT branch_tokens()) @@ ALL(seen_by)');

-- One invoice's contribution to the running totals, negated if `sign` is -1. `collected` comes from payments instead.
CREATE FUNCTION share_of(i invoices, sign int) RETURNS invoice_tallies LANGUAGE plpgsql AS $$
DECLARE
  issued int := sign * (i.issued_at IS NOT NULL)::int;
  sold int := issued * (i.kind <> 'opening_balance')::int;
BEGIN
  RETURN ROW(i.tenant_id, gen_random_uuid(), i.currency,
    issued * (i.cancelled_at IS NULL AND i.amount_due = 0)::int,
    sign * (i.cancelled_at IS NOT NULL)::int,
    issued, sold * i.total, sold * i.amount_credited, 0, issued * i.amount_due, issued * i.amount_paid,
    i.seen_by)::invoice_tallies;
END $$;

-- Inserts delta rows and updates none, so concurrent transactions never wait for each other here. In one transaction out
-- of ten, the rows that are not locked are summed into one row for each currency and rule.
CREATE FUNCTION tally_invoice() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  tenant uuid := coalesce(NEW.tenant_id, OLD.tenant_id);
BEGIN
  IF current_setting('app.tallies_folded', true) IS DISTINCT FROM 'yes' THEN
    PERFORM set_config('app.tallies_folded', 'yes', true);
    IF random() < 0.1 THEN
      WITH folded AS (
        DELETE FROM invoice_tallies WHERE tenant_id = tenant
          AND id = ANY(ARRAY(SELECT id FROM invoice_tallies WHERE tenant_id = tenant FOR UPDATE SKIP LOCKED))
        RETURNING *)
      INSERT INTO invoice_tallies SELECT tenant, gen_random_uuid(), currency, sum(paid), sum(cancelled), sum(issued),
        sum(invoiced), sum(credited), sum(collected), sum(outstanding), sum(amount_paid), seen_by
      FROM folded GROUP BY currency, seen_by;
    END IF;
  END IF;
  IF OLD.issued_at IS NOT NULL OR OLD.cancelled_at IS NOT NULL THEN
    INSERT INTO invoice_tallies SELECT * FROM share_of(OLD, -1);
  END IF;
  IF NEW.issued_at IS NOT NULL OR NEW.cancelled_at IS NOT NULL THEN
    INSERT INTO invoice_tallies SELECT * FROM share_of(NEW, 1);
  END IF;
  RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION tally_invoice() FROM PUBLIC;

-- The last five columns are those whose change sets `seen_by`.
CREATE TRIGGER tally
  AFTER INSERT OR DELETE OR UPDATE OF kind, currency, total, amount_credited, amount_paid, amount_due, issued_at,
    cancelled_at, seen_by, customer_id, branch_id, container_id, shipment_id
  ON invoices FOR EACH ROW EXECUTE FUNCTION tally_invoice();

-- One payment's contribution to `collected`: its amount less refunds, whether it is allocated or held as credit.
CREATE FUNCTION collected_by(p payments) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN p.status IN ('completed', 'refunded')
    THEN p.converted_amount * (p.method <> 'opening_balance')::int - p.converted_refunds ELSE 0 END;
$$;

-- Inserts a delta row, which a later run of tally_invoice() sums with the others.
CREATE FUNCTION tally_payment() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  change bigint := collected_by(NEW) - collected_by(OLD);
BEGIN
  IF change <> 0 THEN
    INSERT INTO invoice_tallies VALUES (coalesce(NEW.tenant_id, OLD.tenant_id), gen_random_uuid(),
      coalesce(NEW.invoice_currency, OLD.invoice_currency), 0, 0, 0, 0, 0, change, 0, 0, NULL);
  END IF;
  RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION tally_payment() FROM PUBLIC;

CREATE TRIGGER tally AFTER INSERT OR UPDATE OR DELETE ON payments FOR EACH ROW EXECUTE FUNCTION tally_payment();

-- Rebuilds the running totals of every tenant.
CREATE PROCEDURE recount_invoices() LANGUAGE sql AS $$
  DELETE FROM invoice_tallies;
  INSERT INTO invoice_tallies SELECT s.tenant_id, gen_random_uuid(), s.currency, sum(paid), sum(cancelled), sum(issued),
    sum(invoiced), sum(credited), sum(collected), sum(outstanding), sum(s.amount_paid), s.seen_by::text::tsquery[]
    FROM invoices i, share_of(i, 1) s GROUP BY 1, 3, s.seen_by::text;
  INSERT INTO invoice_tallies SELECT tenant_id, gen_random_uuid(), invoice_currency, 0, 0, 0, 0, 0, sum(collected_by(p)), 0,
    0, NULL FROM payments p GROUP BY 1, 3;
$$;

-- ==== Merging customers ====

-- Requests have no privilege to change the customer of a payment or an issued document. This does it, only between two
-- merged customers. A merge passes `named`, the party that the records had; undoing a merge passes null.
CREATE FUNCTION move_account(
  from_id uuid, to_id uuid, invoice_ids uuid[], payment_ids uuid[], receipt_ids uuid[], named jsonb
) RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  tenant uuid := current_tenant();
BEGIN
  IF current_customer() IS NOT NULL OR NOT are_merged(tenant, from_id, to_id) THEN
    RAISE EXCEPTION 'Customers % and % are not merged', from_id, to_id;
  END IF;
  WITH moved AS (
    UPDATE invoices SET customer_id = to_id, version = version + 1
    WHERE tenant_id = tenant AND customer_id = from_id AND coalesce(adjusts_invoice_id, id) = ANY(invoice_ids)
    RETURNING id)
  UPDATE credit_notes SET customer_id = to_id WHERE tenant_id = tenant AND invoice_id IN (SELECT id FROM moved);
  UPDATE payments SET customer_id = to_id, version = version + 1,
    party = CASE WHEN party->>'id' = to_id::text THEN NULL ELSE coalesce(party, named) END
  WHERE tenant_id = tenant AND customer_id = from_id AND id = ANY(payment_ids);
  UPDATE allocations SET customer_id = to_id
  WHERE tenant_id = tenant AND customer_id = from_id AND payment_id = ANY(payment_ids);
  UPDATE delivery_receipts SET customer_id = to_id, version = version + 1,
    party = CASE WHEN party->>'id' = to_id::text THEN NULL ELSE coalesce(party, named) END
  WHERE tenant_id = tenant AND customer_id = from_id AND id = ANY(receipt_ids);
END $$;

-- ==== Opening balances ====

-- Undoes an import. Requests have no privilege to delete invoices or payments, so this deletes only opening balances
-- that have never been changed.
CREATE FUNCTION remove_opening_balances(ids uuid[]) RETURNS void LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
DECLARE
  tenant uuid := current_tenant();
  debts uuid[] := ARRAY(SELECT id FROM invoices
    WHERE tenant_id = tenant AND id = ANY(ids) AND kind = 'opening_balance' AND version = 1);
  credits uuid[] := ARRAY(SELECT id FROM payments
    WHERE tenant_id = tenant AND id = ANY(ids) AND method = 'opening_balance' AND version = 1);
BEGIN
  IF current_customer() IS NOT NULL OR current_branch() IS NOT NULL THEN RETURN; END IF;
  DELETE FROM invoice_lines WHERE tenant_id = tenant AND invoice_id = ANY(debts);
  DELETE FROM invoices WHERE tenant_id = tenant AND id = ANY(debts);
  -- A later allocation is not deleted, so its foreign key makes the whole call fail.
  DELETE FROM allocations WHERE tenant_id = tenant AND payment_id = ANY(credits) AND kind = 'payment';
  DELETE FROM payments WHERE tenant_id = tenant AND id = ANY(credits);
END $$;

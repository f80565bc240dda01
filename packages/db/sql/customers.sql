-- The functions, policies, triggers and grants for the tables in prisma/schema/customers.prisma.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations.

-- ==== customers ====

CALL isolate_by_tenant('customers', 'SELECT, INSERT, UPDATE, DELETE', 'id = (SELECT current_customer())');
CALL audit_table('customers', 'customer', 'id', 'id', 'name',
  'code shipping_mark name email phone other_phones type company location address tax_number notes language base_price
   credit_terms_days tax_exempt confirmed user_id archived_at');

-- Whose mark this is or was. It runs as the owner, because row-level security cannot use an index on an expression, and
-- because a mark is unique across branches. Callers use the id only in a query to which the policies still apply.
CREATE FUNCTION customer_with_mark(mark text) RETURNS uuid LANGUAGE plpgsql STABLE SECURITY DEFINER
  SET search_path = public, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  tenant uuid := current_tenant();
  wanted text := to_bare_key(mark);
BEGIN
  RETURN coalesce(
    (SELECT id FROM customers
      WHERE tenant_id = tenant AND merged_into_id IS NULL AND to_bare_key(coalesce(shipping_mark, code)) = wanted),
    (SELECT (array_agg(id))[1] FROM customers WHERE tenant_id = tenant AND merged_into_id IS NULL
      AND former_marks <> '{}' AND to_bare_keys(former_marks) @> ARRAY[wanted]));
END $$;

CREATE FUNCTION are_merged(tenant uuid, one uuid, other uuid) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (SELECT FROM customers WHERE tenant_id = tenant AND (id, merged_into_id) IN ((one, other), (other, one)))
$$;

-- Keeps a login's email and phone equal to its customer's, and cancels password resets sent to the old email.
CREATE FUNCTION copy_address_to_login() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM password_resets r USING users u
  WHERE (u.tenant_id, u.id) = (NEW.tenant_id, NEW.user_id) AND (r.tenant_id, r.user_id) = (u.tenant_id, u.id)
    AND u.email IS DISTINCT FROM NEW.email;
  UPDATE users SET email = NEW.email, phone = NEW.phone, search_text = with_email(search_text, email, NEW.email),
    version = version + 1
  WHERE (tenant_id, id) = (NEW.tenant_id, NEW.user_id) AND (email, phone) IS DISTINCT FROM (NEW.email, NEW.phone);
  RETURN NULL;
END $$;

CREATE TRIGGER copy_address_to_login AFTER UPDATE OF email, phone, user_id ON customers
  FOR EACH ROW WHEN (NEW.user_id IS NOT NULL) EXECUTE FUNCTION copy_address_to_login();

-- A contact who is confirmed, merged or removed no longer counts toward the strangers' quotas.
CREATE FUNCTION release_stranger() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
DECLARE
  login uuid := CASE TG_OP WHEN 'DELETE' THEN OLD.user_id ELSE NEW.user_id END;
BEGIN
  DELETE FROM stranger_usage WHERE tenant_id = OLD.tenant_id AND id IN (OLD.id, login);
  UPDATE files SET stranger_id = NULL WHERE tenant_id = OLD.tenant_id AND stranger_id = login;
  RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION release_stranger() FROM PUBLIC;

CREATE TRIGGER release_confirmed AFTER UPDATE OF confirmed, user_id ON customers FOR EACH ROW
  WHEN (NEW.confirmed AND (NOT OLD.confirmed OR NEW.user_id IS DISTINCT FROM OLD.user_id))
  EXECUTE FUNCTION release_stranger();

CREATE TRIGGER release_deleted AFTER DELETE ON customers FOR EACH ROW WHEN (NOT OLD.confirmed)
  EXECUTE FUNCTION release_stranger();

-- ==== access_links ====

CALL isolate_by_tenant('access_links', 'SELECT, INSERT, UPDATE', 'customer_id = (SELECT current_customer())');
CALL audit_table('access_links', 'customer', 'customer_id', 'id', '',
  'mode shipment_id email_updates sms_updates expires_at used_at revoked_at renews_id');

-- ==== Erasing a customer ====

-- The ids and numbers by which notifications and requests name these customers and their records.
CREATE FUNCTION records_of(customer_ids uuid[]) RETURNS TABLE (id uuid, code text) LANGUAGE sql STABLE AS $$
  SELECT id, (past_values(ARRAY[id], '{code}'))[1] FROM unnest(customer_ids) id
  UNION ALL SELECT id, code FROM customers WHERE tenant_id = current_tenant() AND id = ANY(customer_ids)
  UNION ALL SELECT id, tracking_number FROM shipments WHERE tenant_id = current_tenant() AND customer_id = ANY(customer_ids)
  UNION ALL SELECT id, invoice_number FROM invoices WHERE tenant_id = current_tenant() AND customer_id = ANY(customer_ids)
  UNION ALL SELECT id, receipt_number FROM payments WHERE tenant_id = current_tenant() AND customer_id = ANY(customer_ids)
  UNION ALL SELECT id, ticket_number FROM tickets WHERE tenant_id = current_tenant() AND customer_id = ANY(customer_ids)
$$;

-- Anyone can register with another person's name or address, so copies are found by the customer's id or records, and
-- never by a value alone.
CREATE FUNCTION erase_copies_of_customers(ids uuid[], placeholder text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  tenant uuid := current_tenant();
  personal text[] := '{email, phone, other_phones, company, location, address, tax_number, notes, shipping_mark}';
  names text[] := as_json_strings(past_values(ids, '{name}'));
  others text[] := as_json_strings(past_values(ids, personal));
  addresses text[] := past_values(ids, '{email, phone}');
  record_ids uuid[];
  codes text[];
BEGIN
  IF ids = '{}' THEN RETURN; END IF;
  SELECT array_agg(id), array_agg(code) INTO record_ids, codes FROM records_of(ids);
  -- A merged contact's records are another customer's by now, but the log still says whose they were.
  record_ids := record_ids || ARRAY(
    SELECT made.record_id FROM audit_changes contact
      JOIN audit_changes made ON made.tenant_id = tenant AND made.entry_id = contact.entry_id
    WHERE contact.tenant_id = tenant AND contact.record_id = ANY(ids) AND contact.table_name = 'customers'
      AND made.fields->'customer_id'->>0 = contact.record_id::text);
  codes := codes || ARRAY(SELECT label FROM audit_changes
    WHERE tenant_id = tenant AND record_id = ANY(record_ids) AND table_name IN ('shipments', 'tickets'));

  UPDATE audit_entries SET input = '{}' WHERE tenant_id = tenant AND record_id = ANY(ids) AND action <> 'customers.merge';
  UPDATE audit_entries SET input = reason_alone(input) WHERE tenant_id = tenant AND id IN (
    SELECT entry_id FROM audit_changes
    WHERE tenant_id = tenant AND record_id = ANY(ids) AND table_name = 'customers' AND operation = 'create'
    UNION ALL SELECT id FROM audit_entries
    WHERE tenant_id = tenant AND record_id = ANY(record_ids) AND holds_any(input, names || others)
    UNION ALL SELECT e.id FROM pickup_requests p JOIN audit_entries e
      ON e.tenant_id = tenant AND e.record_id IN (p.id, p.shipment_id) AND starts_with(e.action, 'pickups.')
    WHERE p.tenant_id = tenant AND p.customer_id = ANY(ids));
  UPDATE audit_changes SET label = NULL, fields = fields - 'name' - personal
  WHERE tenant_id = tenant AND record_id = ANY(ids) AND table_name = 'customers';

  UPDATE idempotency_keys SET response = NULL WHERE tenant_id = tenant AND holds_any(response, ids::text[]);
  UPDATE webhook_deliveries SET reply_body = NULL, body = replace_members(
      replace_members(body, '"(?:customer_)?name":', names, to_json(placeholder)::text),
      '"(?:' || array_to_string(personal, '|') || ')":', others, 'null')
  WHERE tenant_id = tenant AND holds_any(body, ids::text[]);

  UPDATE notifications SET details = details || jsonb_build_object('customer', placeholder)
  WHERE tenant_id = tenant AND details ? 'customer' AND details#>>'{records,0,id}' = ANY(record_ids::text[]);
  UPDATE messages SET subject = regexp_replace(subject, ' · .* · ', ' · ' || placeholder || ' · '),
    search_text = lower(recipient || ' ' || number_in_subject(subject))
  WHERE tenant_id = tenant AND customer_id IS NULL AND number_in_subject(subject) = ANY(codes);
  PERFORM blank_messages(ARRAY(SELECT id FROM messages WHERE tenant_id = tenant AND customer_id = ANY(ids)));
  DELETE FROM opt_outs WHERE tenant_id = tenant AND recipient IN (SELECT unnest(abandoned_addresses(addresses)));
END $$;

-- Erases a customer's details from the audit log, messages and webhook deliveries. It runs as the owner, since requests
-- may not change those, and acts only on a customer of the current tenant who has already been erased.
CREATE FUNCTION erase_copies_of_customer(customer uuid) RETURNS void LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
DECLARE
  tenant uuid := current_tenant();
  placeholder text := (SELECT name FROM customers
    WHERE tenant_id = tenant AND id = customer AND archived_at IS NOT NULL AND email IS NULL AND phone IS NULL);
BEGIN
  IF placeholder IS NULL THEN RETURN; END IF;
  -- The contacts that were merged into it were the same person.
  PERFORM erase_copies_of_customers(customer || ARRAY(
    SELECT record_id FROM audit_entries
    WHERE tenant_id = tenant AND action = 'customers.merge'
      AND strpos(lower(input), '"customer_id":"' || customer || '"') > 0), placeholder);
END $$;

-- Deletes an unconfirmed contact, once erased, with all that it stored. Foreign keys refuse one that has documents.
CREATE FUNCTION remove_contact(contact uuid) RETURNS void LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
DECLARE
  tenant uuid := current_tenant();
  record_ids uuid[];
  codes text[];
  -- Audit entries are kept for any login that was ever a team member's or another customer's.
  logins uuid[] := ARRAY(
    SELECT l.user_id FROM past_logins() l JOIN users u ON (u.tenant_id, u.id) = (tenant, l.user_id)
    WHERE u.deleted_at IS NOT NULL GROUP BY l.user_id
    HAVING bool_and(l.customer_id = contact) AND past_values(ARRAY[l.user_id], '{role}') = '{customer}');
BEGIN
  PERFORM FROM customers WHERE tenant_id = tenant AND id = contact AND NOT confirmed AND archived_at IS NOT NULL;
  IF NOT FOUND OR current_customer() IS NOT NULL OR current_branch() IS NOT NULL THEN RETURN; END IF;
  SELECT array_agg(id), array_agg(code) INTO record_ids, codes FROM records_of(ARRAY[contact]);

  DELETE FROM notifications WHERE tenant_id = tenant AND details#>>'{records,0,id}' = ANY(record_ids::text[]);
  DELETE FROM messages WHERE tenant_id = tenant AND customer_id IS NULL AND number_in_subject(subject) = ANY(codes);
  DELETE FROM webhook_deliveries WHERE tenant_id = tenant AND record_id = ANY(record_ids);
  DELETE FROM tickets WHERE tenant_id = tenant AND customer_id = contact;
  DELETE FROM shipments WHERE tenant_id = tenant AND customer_id = contact;
  DELETE FROM container_customers WHERE tenant_id = tenant AND customer_id = contact;
  DELETE FROM customers WHERE tenant_id = tenant AND id = contact;
  -- Removes the tallies of their bookings and replies, which now sum to nothing.
  PERFORM fold_tallies(tenant);

  DELETE FROM audit_entries WHERE tenant_id = tenant AND user_id = ANY(logins);
  -- The log keeps that the contact was deleted, under its code.
  DELETE FROM audit_changes WHERE tenant_id = tenant AND record_id = ANY(record_ids || logins)
    AND (table_name, operation) <> ('customers', 'delete');
  UPDATE audit_changes SET label = fields->'code'->>0, fields = jsonb_build_object('code', fields->'code')
  WHERE tenant_id = tenant AND record_id = contact;
END $$;

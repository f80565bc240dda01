-- The functions, policies, triggers and grants for the tables in prisma/schema/platform.prisma.
-- After a change here, run `npm run draft-migration -w packages/db -- <name>`. The server applies only migrations.

-- ==== The caller ====

-- Each request sets `app.tenant`, `app.customer` and `app.branch` for its transaction, in src/tenant-scope.ts.
CREATE FUNCTION current_tenant() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
  RETURN nullif(current_setting('app.tenant', true), '')::uuid;

-- Null unless the caller is a customer.
CREATE FUNCTION current_customer() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
  RETURN nullif(current_setting('app.customer', true), '')::uuid;

-- Null unless the caller is limited to a branch.
CREATE FUNCTION current_branch() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
  RETURN nullif(current_setting('app.branch', true), '')::uuid;

-- The bounds of the customer ids that the caller may see: one id for a customer, all ids for the team. Large tables
-- replace the `customer` policy of isolate_by_tenant() with this range, which the planner can estimate and find in an
-- index. It cannot do so with OR, or with coalesce(), which is not leakproof.
CREATE FUNCTION first_customer() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
  RETURN CASE WHEN current_customer() IS NULL THEN '00000000-0000-0000-0000-000000000000' ELSE current_customer() END;

CREATE FUNCTION last_customer() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
  RETURN CASE WHEN current_customer() IS NULL THEN 'ffffffff-ffff-ffff-ffff-ffffffffffff' ELSE current_customer() END;

-- ==== Tenant isolation ====

-- Query plans use the largest tenant's statistics, so that a new tenant, estimated at one row a table, does not get
-- nested-loop joins. For the same reason, policies put current_tenant() in a sub-select, which hides its value from the
-- planner. A query that names another tenant by value is estimated as all the other tenants together.
-- With true statistics every tenant is planned as an average one, and the largest's bookings list reads 35 times the pages.
CREATE PROCEDURE plan_for_largest_tenant(target regclass) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ALTER tenant_id SET (n_distinct = 1), ALTER tenant_id SET STATISTICS 1', target);
END $$;

-- The key of an advisory lock. Every transaction that writes for a tenant holds it shared, and `tenant delete` holds it
-- exclusively.
CREATE FUNCTION writing_lock(tenant text) RETURNS bigint LANGUAGE sql IMMUTABLE
  RETURN hashtextextended('writing:' || tenant, 0);

-- Refuses writes to a tenant that is being deleted. The embedded database has one session, which never conflicts with
-- its own locks, so there the `app.frozen` setting stands in for the lock.
CREATE FUNCTION refuse_while_frozen() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  tenant text := current_setting('app.tenant', true);
BEGIN
  IF tenant <> '' AND (tenant = current_setting('app.frozen', true)
    OR NOT pg_try_advisory_xact_lock_shared(writing_lock(tenant)))
  THEN
    RAISE EXCEPTION 'Company % is being deleted', tenant USING ERRCODE = 'TS001';
  END IF;
  RETURN NULL;
END $$;

CREATE PROCEDURE allow_freezing(target regclass) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('CREATE TRIGGER frozen BEFORE INSERT OR UPDATE OR DELETE ON %s
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_while_frozen()', target);
END $$;

-- Grants `privileges` on a table to requests, which run as pg_database_owner, and limits them to their tenant's rows.
-- `customer_rows` is the condition for the rows that a customer may reach. branches.sql has follow_parent(), which
-- narrows them further, and narrow_by_branch().
CREATE PROCEDURE isolate_by_tenant(target regclass, privileges text, customer_rows text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', target);
  EXECUTE format('CREATE POLICY tenant ON %s USING (tenant_id = (SELECT current_tenant()))', target);
  CALL plan_for_largest_tenant(target);
  CALL allow_freezing(target);
  EXECUTE format(
    'CREATE POLICY customer ON %s AS RESTRICTIVE USING ((SELECT current_customer() IS NULL) OR (%s))',
    target, customer_rows);
  EXECUTE format('GRANT %s ON %s TO pg_database_owner', privileges, target);
END $$;

-- ==== Search ====

-- Row-level security cannot use a trigram index, because LIKE is not leakproof. This searches the index as the owner,
-- within the tenant, and returns null if more than `most` rows match. Callers use the ids only to narrow a query to
-- which the policies still apply.
CREATE FUNCTION ids_with_text(target regclass, pattern text, most int) RETURNS uuid[]
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  ids uuid[];
BEGIN
  EXECUTE format('SELECT ARRAY(SELECT id FROM %s WHERE tenant_id = $1 AND search_text LIKE $2 LIMIT $3 + 1)', target)
    INTO ids USING current_tenant(), pattern, most;
  RETURN CASE WHEN cardinality(ids) <= most THEN ids END;
END $$;

-- A mark or a courier number without its case, spaces and punctuation, as `bareKey` gives it. Indexes hold its results,
-- so a migration that changes it must rebuild them.
CREATE FUNCTION to_bare_key(typed text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
  RETURN upper(CASE WHEN octet_length(typed) = length(typed)
    THEN translate(typed, chr(9) || chr(10) || chr(13) || ' !"#$%&''()*+,-./:;<=>?@[\]^_`{|}~', '')
    ELSE regexp_replace(translate(normalize(typed, NFKC), '٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹', '01234567890123456789'),
      '[\u0001-\u002f\u003a-\u0040\u005b-\u0060\u007b-\u00bf\u061c\u0640\u2000-\u206f\u2212\ufeff]', '', 'g') END);

CREATE FUNCTION to_bare_keys(typed text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
BEGIN
  RETURN ARRAY(SELECT public.to_bare_key(unnest(typed)));
END $$;

-- ==== Auditing ====

-- The audit entry id that groups the changes of a transaction with no signed-in user.
CREATE FUNCTION transaction_entry() RETURNS uuid LANGUAGE sql STABLE
  RETURN md5(pg_current_xact_id()::text || ' ' || extract(epoch FROM now())::text)::uuid;

-- Writes audit_changes. It runs once for each statement, however many rows change. audit_table() sets its arguments.
-- Its plans are kept, since planning them for each call adds a fifth to the cost of inserting a shipment.
CREATE FUNCTION record_changes() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  signed_entry uuid := nullif(current_setting('app.change', true), '');
  key_column text := TG_ARGV[2];
  watched text[] := TG_ARGV[4:];
  olds jsonb[];
  news jsonb[];
BEGIN
  -- Old and new rows are sorted and zipped, not joined: a plan cached for one row would use a nested loop for hundreds.
  IF TG_OP <> 'INSERT' THEN
    olds := ARRAY(SELECT j FROM old_rows r, to_jsonb(r) j ORDER BY j->>key_column, j->>'tenant_id');
  END IF;
  IF TG_OP <> 'DELETE' THEN
    news := ARRAY(SELECT j FROM new_rows r, to_jsonb(r) j ORDER BY j->>key_column, j->>'tenant_id');
  END IF;

  INSERT INTO audit_changes
    (tenant_id, entry_id, signed_in, record_kind, record_id, table_name, row_key, operation, label, currency, fields)
  SELECT owner.id, coalesce(signed_entry, transaction_entry()), signed_entry IS NOT NULL,
    TG_ARGV[0], (latest->>TG_ARGV[1])::uuid, TG_TABLE_NAME, latest->>key_column,
    CASE TG_OP WHEN 'INSERT' THEN 'create' ELSE lower(TG_OP) END,
    latest->>TG_ARGV[3],
    CASE TG_TABLE_NAME
      WHEN 'invoice_lines' THEN
        (SELECT currency FROM invoices i WHERE i.tenant_id = owner.id AND i.id = (latest->>'invoice_id')::uuid)
      WHEN 'refunds' THEN
        (SELECT currency FROM payments p WHERE p.tenant_id = owner.id AND p.id = (latest->>'payment_id')::uuid)
      ELSE latest->>'currency' END,
    changed.fields
  FROM unnest(olds, news) AS pair(was, becomes),
    coalesce(becomes, was) AS latest,
    LATERAL (SELECT coalesce(latest->>'tenant_id', latest->>'id')::uuid AS id) owner,
    LATERAL (
      -- As text, since JSON readers round long numbers.
      SELECT jsonb_object_agg(field, jsonb_build_array(was->>field, becomes->>field)) AS fields
      FROM unnest(watched) field
      WHERE was->>field IS DISTINCT FROM becomes->>field
        -- An erasure records only `deleted_at`, since the old values are the personal data being erased.
        AND (latest->>'deleted_at' IS NULL OR field = 'deleted_at')) changed
  WHERE changed.fields IS NOT NULL;
  RETURN NULL;
END $$;
-- Otherwise a request could attach it to a temporary table, and forge audit rows.
REVOKE EXECUTE ON FUNCTION record_changes() FROM PUBLIC;

-- Audits a table's changes, under the record of `kind` whose id is in `record_column`. Only the `watched` columns are
-- recorded, so a secret column added later stays out of the log.
CREATE PROCEDURE audit_table(
  target regclass, kind text, record_column text, key_column text, label_column text, watched text
) LANGUAGE plpgsql AS $$
DECLARE
  columns text[] := regexp_split_to_array(watched, '\s+');
  arguments text := (
    SELECT string_agg(quote_literal(argument), ', ')
    FROM unnest(ARRAY[kind, record_column, key_column, label_column] || columns) argument);
  operation text;
BEGIN
  -- Fails on a misspelt column.
  EXECUTE format('SELECT %s FROM %s LIMIT 0',
    concat_ws(', ', record_column, key_column, nullif(label_column, ''), array_to_string(columns, ', ')), target);
  FOREACH operation IN ARRAY ARRAY['insert', 'update', 'delete'] LOOP
    EXECUTE format(
      'CREATE OR REPLACE TRIGGER audit_%1$s AFTER %1$s ON %2$s REFERENCING %3$s %4$s
         FOR EACH STATEMENT EXECUTE FUNCTION record_changes(%5$s)',
      operation, target,
      CASE WHEN operation <> 'insert' THEN 'OLD TABLE AS old_rows' END,
      CASE WHEN operation <> 'delete' THEN 'NEW TABLE AS new_rows' END,
      arguments);
  END LOOP;
END $$;

-- ==== Helpers for erasing personal data ====

-- Every value that these columns of these users or customers ever had.
CREATE FUNCTION past_values(ids uuid[], columns text[]) RETURNS text[] LANGUAGE sql STABLE
  RETURN ARRAY(
    SELECT DISTINCT value FROM audit_changes, unnest(columns) name, jsonb_array_elements_text(fields->name) value
    WHERE tenant_id = current_tenant() AND record_id = ANY(ids) AND table_name IN ('users', 'customers')
      AND value <> '');

-- Erasure compares users' text as JSON strings. Built into a regular expression, long text would be too complex to run.
CREATE FUNCTION as_json_strings(strings text[]) RETURNS text[] LANGUAGE sql STABLE
  RETURN ARRAY(SELECT to_json(s)::text FROM unnest(strings) s);

CREATE FUNCTION holds_any(haystack text, needles text[]) RETURNS boolean LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  needle text;
BEGIN
  FOREACH needle IN ARRAY needles LOOP
    IF strpos(haystack, needle) > 0 THEN RETURN true; END IF;
  END LOOP;
  RETURN false;
END $$;

-- In JSON text, replaces each of these JSON strings where it follows the regular expression `label`.
CREATE FUNCTION replace_members(body text, label text, strings text[], replacement text) RETURNS text
  LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  member text[];
BEGIN
  FOR member IN SELECT regexp_matches(body, '(' || label || ')("(?:[^"\\]|\\.)*")', 'g') LOOP
    IF member[2] = ANY(strings) THEN body := replace(body, member[1] || member[2], member[1] || replacement); END IF;
  END LOOP;
  RETURN body;
END $$;

-- Reduces a request's input to its `reason`, the only part that the audit log shows. The input is read as text, because
-- jsonb refuses some strings.
CREATE FUNCTION reason_alone(input text) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN '{' || coalesce(substring(input FROM '"reason":"(?:[^"\\]|\\.)*"'), '') || '}';

-- ==== sessions ====

CALL isolate_by_tenant('sessions', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('sessions', 'true');

-- ==== files ====

CALL isolate_by_tenant('files', 'SELECT, INSERT', 'true');
CALL narrow_by_branch('files', 'true');

-- ==== file_removals ====

-- Only the owner writes it, so no request can have a file's bytes removed.
CALL isolate_by_tenant('file_removals', 'SELECT', 'false');
CALL narrow_by_branch('file_removals', 'false');

-- An upload is scheduled for removal before its bytes are stored. Saving its row cancels the removal.
CREATE FUNCTION cancel_file_removal() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
  SET search_path = public, pg_temp AS $$
BEGIN
  DELETE FROM file_removals WHERE tenant_id = NEW.tenant_id AND id = NEW.id;
  RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION cancel_file_removal() FROM PUBLIC;

CREATE TRIGGER cancel_removal AFTER INSERT ON files FOR EACH ROW EXECUTE FUNCTION cancel_file_removal();

-- ==== idempotency_keys ====

CALL isolate_by_tenant('idempotency_keys', 'SELECT, INSERT, UPDATE', 'true');
CALL narrow_by_branch('idempotency_keys', 'true');

-- ==== counters ====

CALL isolate_by_tenant('counters', 'SELECT, INSERT, UPDATE', 'true');
CALL narrow_by_branch('counters', 'true');

-- ==== throttles ====

-- Belongs to no tenant: requests have no privilege on it, and no policy lets a row through.
ALTER TABLE throttles ENABLE ROW LEVEL SECURITY;

-- ==== stranger_usage ====

-- The storage used by unconfirmed contacts. Their requests read all rows to check the shared quota, and return none.
CALL isolate_by_tenant('stranger_usage', 'SELECT, INSERT, UPDATE, DELETE', 'true');
CALL narrow_by_branch('stranger_usage', 'false');

-- ==== audit_entries ====

CALL isolate_by_tenant('audit_entries', 'SELECT, INSERT', 'true');
CALL narrow_by_branch('audit_entries', 'true');
-- A customer's requests add entries, but cannot read any.
CREATE POLICY team_reads ON audit_entries AS RESTRICTIVE FOR SELECT USING ((SELECT current_customer() IS NULL));

-- ==== audit_changes ====

-- Read-only for requests. record_changes() writes it as the owner.
CALL isolate_by_tenant('audit_changes', 'SELECT', 'false');
CREATE POLICY branch ON audit_changes AS RESTRICTIVE USING (nullif(current_setting('app.branch', true), '') IS NULL);

-- ==== document_jobs ====

CALL isolate_by_tenant('document_jobs', 'SELECT, INSERT, UPDATE', 'true');
CALL narrow_by_branch('document_jobs', 'true');

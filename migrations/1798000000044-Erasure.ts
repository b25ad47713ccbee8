import type { MigrationInterface, QueryRunner } from 'typeorm';

const PERSONAL_COLUMNS = `email, address, tax_id, external_id, metadata_id, postal_address, vat_id, registration_id,
  electronic_address, language, buyer_reference`;

const PERSONAL_FIELDS = `email address taxId externalId metadata postalAddress vatId registrationId electronicAddress
  language buyerReference purchaseOrder memo reason text counterparty description`.split(/\s+/);

/** Events that are about no customer, but have a text in which someone may have named one. */
const MAY_NAME_ANYONE = `bank_rule.created bank_rule.updated bank_rule.deleted bank_line.ignored
  stripe_event.dismissed stripe_balance_transaction.dismissed transaction.posted transaction.reversed
  account.created account.updated account.archived account.restored
  hold.placed hold.captured hold.released hold.expired`.split(/\s+/);

/** The operations whose refusals quote a file, a bank line or an invoice's line. */
const QUOTES_TEXT = "operation IN ('importSpreadsheet', 'importBankStatement', 'matchBankLine', 'issueCreditNote')";

/** Each finds one customer's rows without a walk through the tenant's. A settlement adds to none of them. */
const INDEXES = {
  unfinished_erasures: 'erasures (tenant_id, customer_id) WHERE completed_at IS NULL',
  api_keys_by_customer: 'api_keys (customer_id, tenant_id, id) WHERE customer_id IS NOT NULL',
  refunds_by_customer: 'refunds (customer_id, tenant_id, id)',
  payment_standings_to_recover: 'payment_standings (customer_id, tenant_id) WHERE amount_to_recover > 0',
  payer_accounts_by_customer: 'matched_postings (customer_id, tenant_id) WHERE payer_account IS NOT NULL',
  refusals_that_quote: `outcomes (tenant_id, key) WHERE refusal IS NOT NULL AND ${QUOTES_TEXT}`,
};

/** Each takes one UPDATE only: this change to the whole row, by an erasure under way. */
const ERASABLE: Record<string, { isAllowed: string; change: string; andThen?: string }> = {
  events: {
    isAllowed: 'may_erase_event(OLD.tenant_id, OLD.type, OLD.subject_id, OLD.snapshot)',
    change: "'snapshot', erased_snapshot(OLD.subject_id, OLD.snapshot)",
    // Only an event tells whose a version of metadata is. Storage format 1 gave it the id of its record.
    // A draft that has gone to another customer may still use it, and so may an account that has been renamed.
    andThen: `
      DELETE FROM metadata WHERE tenant_id = OLD.tenant_id AND id = ANY (versions)
        AND id IS DISTINCT FROM (SELECT metadata_id FROM invoices WHERE tenant_id = OLD.tenant_id AND id = OLD.subject_id)
        AND id IS DISTINCT FROM (SELECT metadata_id FROM accounts
          WHERE tenant_id = OLD.tenant_id AND id = OLD.subject_id AND id < '~' AND left(OLD.subject_id, 4) = 'acc_');`,
  },
  invoice_lines: {
    isAllowed: `is_being_erased(OLD.tenant_id,
      (SELECT customer_id FROM invoices WHERE tenant_id = OLD.tenant_id AND id = OLD.invoice_id AND number IS NULL))`,
    change: "'description', 'Erased', 'tax_exemption_reason', NULL",
  },
  webhook_attempts: {
    isAllowed: `(
      SELECT may_erase_event(tenant_id, type, subject_id, snapshot) FROM events WHERE tenant_id = OLD.tenant_id
        AND sequence = (SELECT event_sequence FROM webhook_deliveries WHERE tenant_id = OLD.tenant_id AND id = OLD.delivery_id))`,
    change: "'response_excerpt', NULL",
  },
  outcomes: {
    isAllowed: `OLD.${QUOTES_TEXT} AND is_erasing(OLD.tenant_id) AND has_only_lost_messages(OLD.refusal, NEW.refusal)`,
    change: "'refusal', NEW.refusal",
  },
};

const REFUSAL =
  "RAISE restrict_violation USING MESSAGE = format('UPDATE on %s would rewrite the books', TG_TABLE_NAME)";

const FUNCTIONS = {
  is_being_erased: `(tenant text, customer text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
    BEGIN
      RETURN EXISTS (SELECT FROM erasures WHERE tenant_id = tenant AND customer_id = customer AND completed_at IS NULL)
        AND EXISTS (SELECT FROM customers WHERE tenant_id = tenant AND id = customer AND erased_at IS NOT NULL);
    END $$`,

  // For what is tied to no customer, and only names one.
  is_erasing: `(tenant text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
    BEGIN
      RETURN is_being_erased(tenant, (SELECT min(customer_id) FROM erasures WHERE tenant_id = tenant AND completed_at IS NULL));
    END $$`,

  // The positions are those of the packed snapshots of invoices and payments.
  customer_in_snapshot: `(subject text, snapshot json) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(snapshot ->> 'customerId', CASE left(subject, 4)
      WHEN 'cus_' THEN subject WHEN 'inv_' THEN snapshot #>> '{packed,0,3}' WHEN 'pay_' THEN snapshot #>> '{packed,0,0}' END) $$`,

  erased_snapshot: `(subject text, snapshot json) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(jsonb_object_agg(key, CASE
      WHEN key = ANY ('{${PERSONAL_FIELDS.join()}}') THEN 'null'
      WHEN key = 'additionalEmails' THEN '[]'
      WHEN key = 'name' THEN CASE left(subject, 4) WHEN 'cus_' THEN jsonb '"Erased customer"' ELSE '"Erased"' END
      WHEN key = 'packed' AND left(subject, 4) = 'inv_' THEN jsonb_set(jsonb_set(value, '{0,1}', 'null'), '{0,7}', 'null')
      WHEN key = 'packed' AND left(subject, 4) = 'pay_' THEN jsonb_set(value, '{0,3}', 'null')
      ELSE value END), '{}')
    FROM jsonb_each(snapshot::jsonb - 'metadataId') $$`,

  // A draft may have had another customer.
  may_erase_event: `(tenant text, event_type text, subject text, snapshot json) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
    BEGIN
      IF event_type = ANY ('{${MAY_NAME_ANYONE.join()}}') THEN RETURN is_erasing(tenant); END IF;
      IF is_being_erased(tenant, customer_in_snapshot(subject, snapshot)) THEN RETURN true; END IF;
      RETURN is_being_erased(tenant, coalesce(
        (SELECT customer_id FROM invoices WHERE tenant_id = tenant AND id = subject),
        (SELECT customer_id FROM credit_notes WHERE tenant_id = tenant AND id = subject)));
    END $$`,

  // A refusal is one error or a list.
  has_only_lost_messages: `(before json, after json) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT json_typeof(before) = json_typeof(after) AND bool_and(coalesce(
      later IN (earlier, earlier || '{"message": "This named a customer who has been erased."}'), false))
    FROM ROWS FROM (
      jsonb_array_elements('[]'::jsonb || before::jsonb), jsonb_array_elements('[]'::jsonb || after::jsonb)
    ) AS errors (earlier, later) $$`,

  // Money can still arrive from an erased customer, and must not teach their account anew.
  forget_payer_if_erased: `() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      PERFORM FROM customers WHERE tenant_id = NEW.tenant_id AND id = NEW.customer_id AND erased_at IS NOT NULL;
      IF FOUND THEN NEW.payer_account := NULL; END IF;
      RETURN NEW;
    END $$`,
};

export class Erasure1798000000044 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE customers ADD erased_at timestamptz');
    await runner.query(`
      ALTER TABLE customers ADD CONSTRAINT erased_is_blank CHECK (erased_at IS NULL OR (
        name = 'Erased customer' AND additional_emails = '[]' AND archived_at IS NOT NULL AND num_nonnulls(${PERSONAL_COLUMNS}) = 0
      ))`);
    await runner.query(`
      CREATE TRIGGER erased_for_good BEFORE UPDATE ON customers
        FOR EACH ROW WHEN (OLD.erased_at IS NOT NULL) EXECUTE FUNCTION refuse_change()`);

    await runner.query(`
      CREATE TABLE erasures (
        tenant_id      identifier NOT NULL,
        customer_id    identifier NOT NULL,
        event_sequence bigint NOT NULL,
        identifiers    jsonb CHECK (identifiers IS NULL OR completed_at IS NULL),
        holding        text NOT NULL,
        last_id        text NOT NULL,
        completed_at   timestamptz,
        PRIMARY KEY (tenant_id, customer_id)
      )`);
    await runner.query("CALL isolate_tenants('erasures')");
    await runner.query("CALL forbid('DELETE OR TRUNCATE', 'erasures')");
    await runner.query(`
      CREATE TRIGGER completed_for_good BEFORE UPDATE ON erasures
        FOR EACH ROW WHEN (OLD.completed_at IS NOT NULL) EXECUTE FUNCTION refuse_change()`);

    for (const [name, definition] of Object.entries(FUNCTIONS))
      await runner.query(`CREATE FUNCTION ${name} ${definition}`);
    await listMovedDrafts(runner);
    for (const [name, definition] of Object.entries(INDEXES))
      await runner.query(`CREATE INDEX ${name} ON ${definition}`);
    await letErasuresThrough(runner);

    await runner.query('ALTER TABLE webhook_deliveries ADD is_erased boolean NOT NULL DEFAULT false');
    await runner.query(`
      CREATE TRIGGER forget_payer_if_erased BEFORE INSERT ON matched_postings
        FOR EACH ROW WHEN (NEW.payer_account IS NOT NULL) EXECUTE FUNCTION forget_payer_if_erased()`);

    // The records that search no longer finds by their texts.
    await runner.query(`
      CREATE TABLE erased_texts (
        tenant_id identifier NOT NULL,
        id        identifier NOT NULL,
        PRIMARY KEY (tenant_id, id)
      )`);
    await runner.query("CALL isolate_tenants('erased_texts')");
    await runner.query("CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'erased_texts')");
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER forget_payer_if_erased ON matched_postings');
    await runner.query('ALTER TABLE webhook_deliveries DROP is_erased');
    for (const table of Object.keys(ERASABLE)) {
      await runner.query(`DROP TRIGGER only_erasure ON ${table}`);
      await runner.query(`DROP FUNCTION check_erasure_of_${table}`);
      await runner.query(`CALL forbid('UPDATE', '${table}')`);
    }
    for (const name of Object.keys(INDEXES)) await runner.query(`DROP INDEX ${name}`);
    for (const name of Object.keys(FUNCTIONS)) await runner.query(`DROP FUNCTION ${name}`);
    for (const table of ['erased_texts', 'moved_drafts', 'erasures']) await runner.query(`DROP TABLE ${table}`);
    await runner.query('DROP TRIGGER erased_for_good ON customers');
    await runner.query('ALTER TABLE customers DROP erased_at');
  }
}

async function listMovedDrafts(runner: QueryRunner): Promise<void> {
  await runner.query(`
    CREATE TABLE moved_drafts (
      event_sequence bigint NOT NULL,
      tenant_id      identifier NOT NULL,
      customer_id    identifier NOT NULL,
      invoice_id     identifier NOT NULL,
      PRIMARY KEY (customer_id, tenant_id, event_sequence)
    )`);
  // Before the policy, under which Citus cannot copy rows from its workers.
  await runner.query(`
    INSERT INTO moved_drafts (event_sequence, tenant_id, customer_id, invoice_id)
    SELECT sequence, event.tenant_id, customer_in_snapshot(subject_id, snapshot), subject_id
    FROM events AS event JOIN invoices AS invoice ON invoice.tenant_id = event.tenant_id AND invoice.id = subject_id
    WHERE type IN ('invoice.created', 'invoice.updated') AND customer_in_snapshot(subject_id, snapshot) <> customer_id`);
  await runner.query("CALL isolate_tenants('moved_drafts')");
  await runner.query("CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'moved_drafts')");
}

async function letErasuresThrough(runner: QueryRunner): Promise<void> {
  for (const [table, { isAllowed, change, andThen }] of Object.entries(ERASABLE)) {
    const versions = "DECLARE versions text[] := ARRAY[OLD.snapshot ->> 'metadataId', OLD.subject_id];";
    await runner.query(`
      CREATE FUNCTION check_erasure_of_${table}() RETURNS trigger LANGUAGE plpgsql AS $$
      ${andThen ? versions : ''}
      BEGIN
        IF (to_jsonb(NEW)::text = (to_jsonb(OLD) || jsonb_build_object(${change}))::text AND ${isAllowed}) IS NOT TRUE THEN
          ${REFUSAL};
        END IF;
        ${andThen ?? ''}
        RETURN NEW;
      END $$`);
    await runner.query(`DROP TRIGGER forbid_update ON ${table}`);
    await runner.query(`
      CREATE TRIGGER only_erasure BEFORE UPDATE ON ${table} FOR EACH ROW EXECUTE FUNCTION check_erasure_of_${table}()`);
  }
}

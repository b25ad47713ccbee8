import type { MigrationInterface, QueryRunner } from 'typeorm';

export class BankMatches1798000000043 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE bank_rules (
        tenant_id       identifier NOT NULL REFERENCES tenants,
        id              identifier NOT NULL,
        name            text NOT NULL,
        bank_account_id identifier,
        direction       identifier NOT NULL CHECK (direction IN ('IN', 'OUT')),
        text            text,
        counterparty    text,
        minimum         numeric,
        maximum         numeric,
        account_code    identifier NOT NULL,
        is_automatic    boolean NOT NULL,
        deleted_at      timestamptz,
        PRIMARY KEY (tenant_id, id)
      )`);

    // The two primary keys are what keeps a line, or a posting, from being matched twice.
    await runner.query(`
      CREATE TABLE bank_matches (
        matched_at   timestamptz NOT NULL,
        tenant_id    identifier NOT NULL,
        bank_line_id identifier NOT NULL,
        origin       identifier NOT NULL CHECK (origin IN ('CERTAIN', 'RULE', 'MANUAL')),
        rule_id      identifier CHECK ((rule_id IS NOT NULL) = (origin = 'RULE')),
        PRIMARY KEY (tenant_id, bank_line_id)
      )`);
    await runner.query(`
      CREATE TABLE matched_postings (
        transaction_sequence bigint NOT NULL,
        payment_amount       bigint,
        line                 integer NOT NULL,
        effective_on         date NOT NULL,
        tenant_id            identifier NOT NULL,
        bank_line_id         identifier NOT NULL,
        booking              identifier CHECK (booking IN ('PAYMENT', 'REFUND', 'RETURN', 'ENTRY')),
        record_id            identifier CHECK (record_id IS NOT NULL OR booking IS NULL),
        customer_id          identifier,
        payer_account        identifier,
        PRIMARY KEY (tenant_id, transaction_sequence, line)
      )`);
    await runner.query('CREATE INDEX matched_postings_by_line ON matched_postings (bank_line_id, tenant_id)');
    await runner.query(`
      CREATE INDEX payments_booked_from_lines ON matched_postings (customer_id, tenant_id, payment_amount, effective_on)
        WHERE booking = 'PAYMENT'`);
    await runner.query(`
      CREATE INDEX matched_postings_by_payer ON matched_postings (payer_account, tenant_id, transaction_sequence)
        WHERE payer_account IS NOT NULL`);
    for (const table of ['bank_rules', 'bank_matches', 'matched_postings']) {
      await runner.query(`CALL isolate_tenants('${table}')`);
    }

    await runner.query('ALTER TABLE bank_lines ADD COLUMN waits_for_payment_id identifier');
    await runner.query(`
      CREATE INDEX bank_lines_by_awaited_payment ON bank_lines (waits_for_payment_id, tenant_id)
        WHERE waits_for_payment_id IS NOT NULL`);
    await runner.query('ALTER TABLE tenants ADD COLUMN has_bank_matches boolean NOT NULL DEFAULT false');
    await runner.query(`
      CREATE INDEX invoices_by_purchase_order ON invoices (purchase_order, tenant_id) WHERE purchase_order IS NOT NULL`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX invoices_by_purchase_order');
    await runner.query('ALTER TABLE tenants DROP COLUMN has_bank_matches');
    await runner.query('ALTER TABLE bank_lines DROP COLUMN waits_for_payment_id');
    await runner.query('DROP TABLE matched_postings, bank_matches, bank_rules');
  }
}

import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['transaction_external_ids', 'transaction_metadata_values'];

// Tables of their own, so that a transaction with neither an external id nor metadata pays nothing for them.
export class TransactionReferences1798000000047 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE transaction_external_ids (
        tenant_id      identifier NOT NULL,
        transaction_id identifier NOT NULL,
        external_id    identifier NOT NULL,
        PRIMARY KEY (transaction_id, tenant_id),
        UNIQUE (external_id, tenant_id)
      )`);
    // A row for each top-level value. Under row-level security PostgreSQL would use no GIN index.
    await runner.query(`
      CREATE TABLE transaction_metadata_values (
        transaction_sequence bigint NOT NULL,
        effective_on         date NOT NULL,
        digest               bytea NOT NULL,
        tenant_id            identifier NOT NULL,
        PRIMARY KEY (digest, tenant_id, effective_on, transaction_sequence)
      )`);
    for (const table of TABLES) {
      await runner.query(`CALL isolate_tenants('${table}')`);
      await runner.query(`CALL forbid('UPDATE OR DELETE OR TRUNCATE', '${table}')`);
    }

    // Erasing an event deletes its version of metadata. A transaction's has its id, and stays as its description does.
    await runner.query('CREATE FUNCTION keep_row() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NULL; END $$');
    await runner.query(`
      CREATE TRIGGER kept_with_transaction BEFORE DELETE ON metadata
        FOR EACH ROW WHEN (left(OLD.id, 4) = 'txn_') EXECUTE FUNCTION keep_row()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER kept_with_transaction ON metadata');
    await runner.query('DROP FUNCTION keep_row');
    for (const table of TABLES) await runner.query(`DROP TABLE ${table}`);
  }
}

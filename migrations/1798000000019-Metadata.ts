import type { MigrationInterface, QueryRunner } from 'typeorm';

const WITH_METADATA = ['customers', 'invoices'];

/** Each version of metadata is stored once, and records and events name it. */
export class Metadata1798000000019 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE metadata (
        tenant_id identifier NOT NULL,
        id        identifier NOT NULL,
        value     jsonb NOT NULL,
        PRIMARY KEY (tenant_id, id)
      )`);
    // What is stored already takes its record's id. Earlier events keep their copies.
    for (const table of WITH_METADATA) {
      await runner.query(
        `INSERT INTO metadata SELECT tenant_id, id, metadata FROM ${table} WHERE metadata IS NOT NULL`,
      );
      await runner.query(`ALTER TABLE ${table} ADD metadata_id identifier`);
      // This rewrites the table, which is as quick as an UPDATE of a tenth of its rows.
      await runner.query(`
        ALTER TABLE ${table} ALTER metadata_id TYPE identifier USING CASE WHEN metadata IS NOT NULL THEN id END`);
      await runner.query(`ALTER TABLE ${table} DROP COLUMN metadata`);
    }
    // After the copying, which Citus cannot do under a policy.
    await runner.query(`CALL isolate_tenants('metadata')`);
    await runner.query(`CALL forbid('UPDATE OR TRUNCATE', 'metadata')`);
    // Only a trigger may delete a version, when an event that names it is erased.
    await runner.query(`
      CREATE TRIGGER forbid_delete BEFORE DELETE ON metadata WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of WITH_METADATA) {
      await runner.query(`ALTER TABLE ${table} ADD metadata jsonb`);
      await runner.query(`
        UPDATE ${table} AS item SET metadata = stored.value FROM metadata AS stored
        WHERE stored.tenant_id = item.tenant_id AND stored.id = item.metadata_id`);
      await runner.query(`ALTER TABLE ${table} DROP COLUMN metadata_id`);
    }
    // A named field takes the place of a packed one.
    await runner.query('ALTER TABLE events DISABLE TRIGGER forbid_update');
    await runner.query(`
      UPDATE events SET snapshot = jsonb_set(snapshot::jsonb - 'metadataId', '{metadata}', stored.value)::json
      FROM metadata AS stored WHERE stored.tenant_id = events.tenant_id AND stored.id = snapshot ->> 'metadataId'`);
    await runner.query('ALTER TABLE events ENABLE TRIGGER forbid_update');
    await runner.query('DROP TABLE metadata');
  }
}

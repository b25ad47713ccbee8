import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['actor_span_cursors', 'actor_spans'];

export class AuditLog1798000000043 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // The spans start empty. The audit log is right without them, and a worker fills them.
    await runner.query(`
      CREATE TABLE actor_span_cursors (
        event_sequence bigint NOT NULL DEFAULT 0,
        tenant_id      identifier PRIMARY KEY
      )`);
    await runner.query(`
      CREATE TABLE actor_spans (
        stretch        bigint NOT NULL,
        first_sequence bigint NOT NULL,
        last_sequence  bigint NOT NULL,
        tenant_id      identifier NOT NULL,
        actor          identifier NOT NULL,
        types          text[] NOT NULL,
        PRIMARY KEY (tenant_id, actor, stretch)
      )`);
    for (const table of TABLES) await runner.query(`CALL isolate_tenants('${table}')`);

    // A settlement's two events are left out, so it pays nothing for the index. They are common enough to be found soon.
    await runner.query(`
      CREATE INDEX events_by_type ON events (type, tenant_id, sequence)
        WHERE type NOT IN ('payment.recorded', 'invoice.paid')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX events_by_type');
    for (const table of TABLES) await runner.query(`DROP TABLE ${table}`);
  }
}

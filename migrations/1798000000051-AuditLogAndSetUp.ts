import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['actor_span_cursors', 'actor_spans', 'set_up_links'];

export class AuditLogAndSetUp1798000000051 implements MigrationInterface {
  // The spans start empty. The audit log is right without them, and a worker fills them.
  async up(runner: QueryRunner): Promise<void> {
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
    await runner.query(`
      CREATE TABLE set_up_links (
        expires_at  timestamptz NOT NULL,
        tenant_id   identifier NOT NULL,
        secret_hash bytea NOT NULL,
        PRIMARY KEY (tenant_id, secret_hash)
      )`);
    for (const table of TABLES) await runner.query(`CALL isolate_tenants('${table}')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of TABLES) await runner.query(`DROP TABLE ${table}`);
  }
}

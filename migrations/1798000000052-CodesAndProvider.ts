import type { MigrationInterface, QueryRunner } from 'typeorm';

export class CodesAndProvider1798000000052 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE enrolments (
        tenant_id       identifier NOT NULL,
        user_id         identifier NOT NULL,
        secret          text NOT NULL,
        last_step       integer NOT NULL,
        recovery_hashes jsonb NOT NULL,
        PRIMARY KEY (tenant_id, user_id),
        FOREIGN KEY (tenant_id, user_id) REFERENCES users
      )`);
    await runner.query("CALL isolate_tenants('enrolments')");

    // The provider vouches for an address before any tenant is chosen, so only the owner may read this.
    await runner.query(`
      CREATE TABLE provider_proofs (
        secret_hash bytea PRIMARY KEY,
        email       text NOT NULL,
        name        text,
        expires_at  timestamptz NOT NULL
      )`);
    await runner.query('ALTER TABLE provider_proofs ENABLE ROW LEVEL SECURITY');
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of ['provider_proofs', 'enrolments']) await runner.query(`DROP TABLE ${table}`);
  }
}

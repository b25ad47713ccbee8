import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Quotas1798000000010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- No foreign keys: checking one would wait for a writer that is changing the tenant or the key.
      CREATE TABLE quota_buckets (
        tenant_id  identifier NOT NULL,
        holder_id  identifier NOT NULL,
        tokens     double precision NOT NULL CHECK (tokens >= 0),
        counted_at timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, holder_id)
      ) WITH (fillfactor = 50);
      CALL isolate_tenants('quota_buckets');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE quota_buckets');
  }
}

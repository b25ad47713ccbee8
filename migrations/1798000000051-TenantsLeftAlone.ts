import type { MigrationInterface, QueryRunner } from 'typeorm';

export class TenantsLeftAlone1798000000051 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tenants ADD COLUMN is_left_alone boolean NOT NULL DEFAULT false');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tenants DROP COLUMN is_left_alone');
  }
}

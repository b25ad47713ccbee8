import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Numberings1798000000026 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE numberings (
        issued_before   bigint NOT NULL,
        position        integer NOT NULL,
        restarts_yearly boolean NOT NULL,
        tenant_id       identifier NOT NULL,
        series          identifier NOT NULL,
        current_for     identifier CHECK (current_for = series),
        pattern         text NOT NULL,
        counters        jsonb NOT NULL,
        PRIMARY KEY (tenant_id, series, position),
        UNIQUE (tenant_id, current_for)
      )`);
    await runner.query("CALL isolate_tenants('numberings')");
    await runner.query("CALL forbid('DELETE OR TRUNCATE', 'numberings')");
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE numberings');
  }
}

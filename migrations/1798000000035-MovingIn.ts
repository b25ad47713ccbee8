import type { MigrationInterface, QueryRunner } from 'typeorm';

export class MovingIn1798000000035 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE spreadsheet_imports (
        tenant_id    identifier NOT NULL REFERENCES tenants,
        id           identifier NOT NULL,
        kind         identifier NOT NULL,
        status       identifier NOT NULL,
        upload_id    identifier NOT NULL,
        -- The layout and the options, with which any server reads the file alike.
        choices      jsonb NOT NULL,
        effective_on date,
        actor        text NOT NULL,
        row_count    integer NOT NULL,
        added        integer NOT NULL,
        known        integer NOT NULL,
        skipped      integer NOT NULL,
        bad          integer NOT NULL,
        problems     jsonb NOT NULL,
        notes        jsonb NOT NULL,
        created_at   timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, id),
        CONSTRAINT each_row_counts_once CHECK (added + known + skipped + bad <= row_count)
      )`);
    await runner.query(`
      CREATE INDEX running_spreadsheet_imports ON spreadsheet_imports (tenant_id, id) WHERE status = 'RUNNING'`);
    await runner.query(`CALL isolate_tenants('spreadsheet_imports')`);

    await runner.query(`
      -- Which record a file's row became, under each key by which a later file may name it.
      CREATE TABLE imported_rows (
        tenant_id identifier NOT NULL,
        key       identifier NOT NULL,
        record_id identifier NOT NULL,
        digest    identifier,
        PRIMARY KEY (tenant_id, key, record_id)
      )`);
    await runner.query(`CALL isolate_tenants('imported_rows')`);
    await runner.query(`CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'imported_rows')`);

    // To find a name in the index of names in order, it has to be spelled as that column's expression spells it.
    const [{ expression }] = (await runner.query(`
      SELECT pg_get_expr(adbin, adrelid) AS expression
      FROM pg_attrdef JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
      WHERE adrelid = 'customers'::regclass AND attname = 'name_order'`)) as [{ expression: string }];
    await runner.query(`
      CREATE FUNCTION name_order_of(name text) RETURNS text LANGUAGE sql IMMUTABLE AS $body$ SELECT ${expression} $body$`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION name_order_of');
    await runner.query('DROP TABLE imported_rows');
    await runner.query('DROP TABLE spreadsheet_imports');
  }
}

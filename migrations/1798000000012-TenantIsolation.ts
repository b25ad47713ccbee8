import type { MigrationInterface, QueryRunner } from 'typeorm';
import { restoreRoutine } from './shared/first-release';
import { MAY_READ_BOOKS } from './shared/policies';

const IS_IN_SCOPE = `%2$I = current_setting('quittance.tenant', true) OR current_setting('quittance.maintenance', true) = 'on'`;
// The setting lists ids between commas. An array would be built anew for each row, as Citus allows no subquery here.
const IS_IN_GROUP = `strpos(current_setting('quittance.tenants', true), ',' || %2$I || ',') > 0`;
// Last, so that it is not reached for the tenant's own rows. A setting that has been undone is empty, not null.
const FAILS_WITHOUT_SCOPE = `coalesce(current_setting('quittance.tenant', true), '') = '' AND refuse_without_tenant()`;

const IS_VISIBLE = `${IS_IN_SCOPE} OR ${IS_IN_GROUP} OR (${FAILS_WITHOUT_SCOPE})`;

/** A transaction may see a group of tenants, and one that names no tenant fails instead of finding nothing. */
export class TenantIsolation1798000000012 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // At the default cost, the planner would charge every row for a call that is never made.
    // Citus allows no volatile function in an UPDATE, and calls a stable one whether or not it is reached.
    await runner.query(`
      CREATE FUNCTION refuse_without_tenant() RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1 AS $$
      BEGIN
        IF current_setting('quittance.tenant', true) <> '' OR current_setting('quittance.maintenance', true) = 'on' THEN
          RETURN false;
        END IF;
        RAISE insufficient_privilege USING
          MESSAGE = 'row-level security would hide every row: set quittance.tenant, or quittance.maintenance to on';
      END $$`);
    await runner.query(`
    CREATE OR REPLACE PROCEDURE isolate_tenants(target regclass, tenant_column name DEFAULT 'tenant_id')
    LANGUAGE plpgsql AS $$
    BEGIN
      -- Forced, so that it binds the table's owner too.
      EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', target);
      -- One tenant can hold most of a table, so the planner must never count on the tenant to narrow a search.
      EXECUTE format('ALTER TABLE %s ALTER %I SET (n_distinct = 1)', target, tenant_column);
      -- A tenant that is newer than the statistics seems to have no rows, and gets poor plans until the next ANALYZE.
      EXECUTE format('ALTER TABLE %s SET (autovacuum_analyze_scale_factor = 0.01)', target);
      EXECUTE format($policy$ CREATE POLICY tenant_isolation ON %s USING (${IS_VISIBLE}) $policy$, target, tenant_column);
    END $$`);
    await changePolicies(runner, IS_VISIBLE);

    // A host may grant every new table to roles of its own. Not forced, so the owner can migrate.
    await runner.query('ALTER TABLE migrations ENABLE ROW LEVEL SECURITY');
    await runner.query(`CREATE POLICY readers_of_books ON migrations FOR SELECT USING (${MAY_READ_BOOKS})`);
    await runner.query(`CALL forbid('TRUNCATE', 'migrations')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER forbid_truncate ON migrations');
    await runner.query('DROP POLICY readers_of_books ON migrations');
    await runner.query('ALTER TABLE migrations DISABLE ROW LEVEL SECURITY');
    await changePolicies(runner, IS_IN_SCOPE);
    await restoreRoutine(runner, 'isolate_tenants');
    await runner.query('DROP FUNCTION refuse_without_tenant');
  }
}

/** Of the tables that are isolated already. */
async function changePolicies(runner: QueryRunner, condition: string): Promise<void> {
  await runner.query(`
    DO $$
    DECLARE
      target regclass;
    BEGIN
      FOR target IN
        SELECT polrelid FROM pg_policy
        WHERE polname = 'tenant_isolation' AND pg_table_is_visible(polrelid)
          AND pg_get_expr(polqual, polrelid) LIKE '%quittance.tenant%'
      LOOP
        EXECUTE format($policy$ ALTER POLICY tenant_isolation ON %s USING (${condition}) $policy$,
          target, CASE target WHEN 'tenants'::regclass THEN 'id' ELSE 'tenant_id' END);
      END LOOP;
    END $$`);
}

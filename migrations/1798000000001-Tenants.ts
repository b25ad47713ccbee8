import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Tenants1798000000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Compared byte by byte: fast, and in the same order in every locale.
      CREATE DOMAIN identifier AS text COLLATE "C";

      -- Forced, so that it binds the table's owner too.
      CREATE PROCEDURE isolate_tenants(target regclass, tenant_column name DEFAULT 'tenant_id')
      LANGUAGE plpgsql AS $$
      BEGIN
        EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', target);
        -- One tenant can hold most of a table, so the planner must never count on the tenant to narrow a search.
        EXECUTE format('ALTER TABLE %s ALTER %I SET (n_distinct = 1)', target, tenant_column);
        -- A tenant that is newer than the statistics seems to have no rows, and gets poor plans until the next ANALYZE.
        EXECUTE format('ALTER TABLE %s SET (autovacuum_analyze_scale_factor = 0.01)', target);
        EXECUTE format(
          $policy$
            CREATE POLICY tenant_isolation ON %s USING (
              %I = current_setting('quittance.tenant', true) OR current_setting('quittance.maintenance', true) = 'on'
            )
          $policy$, target, tenant_column);
      END $$;

      CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        RAISE restrict_violation USING MESSAGE = format('%s on %s would rewrite the books', TG_OP, TG_TABLE_NAME);
      END $$;

      -- Statement triggers, because TRUNCATE skips row triggers. One for each kind of statement,
      -- because Citus leaves a trigger off the shards if it mentions TRUNCATE.
      CREATE PROCEDURE forbid(statements text, target regclass) LANGUAGE plpgsql AS $$
      DECLARE
        kind text;
      BEGIN
        FOREACH kind IN ARRAY string_to_array(statements, ' OR ') LOOP
          EXECUTE format('CREATE TRIGGER forbid_%s BEFORE %1$s ON %s EXECUTE FUNCTION refuse_change()', kind, target);
        END LOOP;
      END $$;

      CREATE TABLE tenants (
        id                   identifier PRIMARY KEY,
        name                 text NOT NULL,
        currency             identifier NOT NULL,
        time_zone            text NOT NULL,
        address              text,
        tax_id               text,
        email                text,
        payment_instructions text,
        invoice_prefix       text NOT NULL,
        default_fee_percent  numeric NOT NULL,
        default_tax_percent  numeric NOT NULL,
        closed_through       date,
        requests_per_minute  integer NOT NULL CHECK (requests_per_minute > 0),
        created_at           timestamptz NOT NULL
      );
      CALL isolate_tenants('tenants', 'id');
      CALL forbid('DELETE OR TRUNCATE', 'tenants');

      CREATE TABLE api_keys (
        tenant_id           identifier NOT NULL REFERENCES tenants,
        id                  identifier NOT NULL,
        name                text NOT NULL,
        role                text NOT NULL CHECK (role IN ('ADMIN', 'WRITER', 'READER')),
        prefix              text NOT NULL,
        secret_hash         bytea NOT NULL,
        customer_id         identifier CHECK (customer_id IS NULL OR role = 'READER'),
        requests_per_minute integer CHECK (requests_per_minute > 0),
        expires_at          timestamptz,
        revoked_at          timestamptz,
        created_at          timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (secret_hash, tenant_id)
      );
      CALL isolate_tenants('api_keys');
      CALL forbid('DELETE OR TRUNCATE', 'api_keys');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE api_keys, tenants;
      DROP ROUTINE isolate_tenants, forbid, refuse_change;
      DROP DOMAIN identifier;
    `);
  }
}

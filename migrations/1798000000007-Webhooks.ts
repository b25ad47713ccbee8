import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Webhooks1798000000007 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Whoever changes an endpoint or its deliveries locks the endpoint's row first.
      CREATE TABLE webhook_endpoints (
        tenant_id       identifier NOT NULL REFERENCES tenants,
        id              identifier NOT NULL,
        url             text NOT NULL,
        description     text,
        event_types     jsonb,
        enabled         boolean NOT NULL,
        disabled_reason text,
        queued_through  bigint NOT NULL,
        created_at      timestamptz NOT NULL,
        deleted_at      timestamptz CHECK (deleted_at IS NULL OR NOT enabled),
        PRIMARY KEY (tenant_id, id)
      ) WITH (fillfactor = 50);
      CALL isolate_tenants('webhook_endpoints');
      CALL forbid('DELETE OR TRUNCATE', 'webhook_endpoints');

      CREATE TABLE webhook_secrets (
        tenant_id   identifier NOT NULL,
        id          identifier NOT NULL,
        endpoint_id identifier NOT NULL,
        secret      text NOT NULL,
        expires_at  timestamptz,
        PRIMARY KEY (tenant_id, id),
        FOREIGN KEY (tenant_id, endpoint_id) REFERENCES webhook_endpoints
      );
      CREATE INDEX webhook_secrets_by_endpoint ON webhook_secrets (endpoint_id, tenant_id);
      CALL isolate_tenants('webhook_secrets');
      CALL forbid('DELETE OR TRUNCATE', 'webhook_secrets');

      CREATE TABLE webhook_deliveries (
        event_sequence  bigint NOT NULL,
        created_at      timestamptz NOT NULL,
        next_attempt_at timestamptz,
        leased_until    timestamptz,
        attempt_count   integer NOT NULL DEFAULT 0,
        failure_count   integer NOT NULL DEFAULT 0,
        tenant_id       identifier NOT NULL,
        id              identifier NOT NULL,
        endpoint_id     identifier NOT NULL,
        status          identifier NOT NULL CHECK (status IN ('PENDING', 'DELIVERED', 'DEAD_LETTER')),
        last_error      text,
        PRIMARY KEY (tenant_id, id),
        FOREIGN KEY (tenant_id, endpoint_id) REFERENCES webhook_endpoints,
        CHECK ((status = 'PENDING') = (next_attempt_at IS NOT NULL))
      ) WITH (fillfactor = 70);
      CREATE INDEX webhook_deliveries_by_endpoint ON webhook_deliveries (endpoint_id, tenant_id, id);
      CREATE INDEX webhook_deliveries_due ON webhook_deliveries (endpoint_id, tenant_id, next_attempt_at, id)
        WHERE status = 'PENDING';
      CREATE INDEX webhook_deliveries_undelivered ON webhook_deliveries (status, tenant_id, id)
        WHERE status <> 'DELIVERED';
      CALL isolate_tenants('webhook_deliveries');
      CALL forbid('DELETE OR TRUNCATE', 'webhook_deliveries');

      CREATE TABLE webhook_attempts (
        attempted_at     timestamptz NOT NULL,
        number           integer NOT NULL,
        duration_ms      integer NOT NULL,
        response_status  integer,
        tenant_id        identifier NOT NULL,
        delivery_id      identifier NOT NULL,
        response_excerpt text,
        error            text,
        PRIMARY KEY (tenant_id, delivery_id, number),
        FOREIGN KEY (tenant_id, delivery_id) REFERENCES webhook_deliveries
      );
      CALL isolate_tenants('webhook_attempts');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'webhook_attempts');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE webhook_attempts, webhook_deliveries, webhook_secrets, webhook_endpoints');
  }
}

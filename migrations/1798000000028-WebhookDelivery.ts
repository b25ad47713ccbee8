import type { MigrationInterface, QueryRunner } from 'typeorm';

/** An endpoint can be paused, and what was delivered can be pruned. */
export class WebhookDelivery1798000000028 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE webhook_endpoints ADD COLUMN paused_until timestamptz');

    await runner.query(`
      CREATE INDEX webhook_deliveries_delivered ON webhook_deliveries (endpoint_id, tenant_id, created_at)
        WHERE status = 'DELIVERED'`);
    await runner.query('DROP TRIGGER forbid_delete ON webhook_attempts');
    await runner.query('DROP TRIGGER forbid_delete ON webhook_deliveries');
    await runner.query(`
      CREATE TRIGGER keep_undelivered BEFORE DELETE ON webhook_deliveries
        FOR EACH ROW WHEN (OLD.status <> 'DELIVERED') EXECUTE FUNCTION refuse_change()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TRIGGER keep_undelivered ON webhook_deliveries');
    await runner.query(`CALL forbid('DELETE', 'webhook_deliveries')`);
    await runner.query(`CALL forbid('DELETE', 'webhook_attempts')`);
    await runner.query('DROP INDEX webhook_deliveries_delivered');
    await runner.query('ALTER TABLE webhook_endpoints DROP COLUMN paused_until');
  }
}

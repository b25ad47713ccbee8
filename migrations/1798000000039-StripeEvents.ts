import type { MigrationInterface, QueryRunner } from 'typeorm';
import { replaceCheck } from './shared/columns';

export class StripeEvents1798000000039 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // One at a time, because Citus takes no constraint along with another change.
    for (const change of [
      'ADD api_version text',
      'ADD request_id text',
      'ADD uncaptured_amount bigint',
      'ADD is_off_balance boolean NOT NULL DEFAULT false',
      'ADD is_amount_unclear boolean NOT NULL DEFAULT false',
      'ADD ordinal integer NOT NULL DEFAULT 1',
      'ADD look_alike_id identifier',
      'ADD is_same_money boolean',
      'ADD replaces_payment_id identifier',
      'ADD CONSTRAINT uncaptured_is_not_negative CHECK (uncaptured_amount >= 0)',
      'ADD CONSTRAINT ordinal_is_positive CHECK (ordinal > 0)',
      'ADD CONSTRAINT same_money_has_look_alike CHECK (is_same_money IS NULL OR look_alike_id IS NOT NULL)',
      'DROP CONSTRAINT stripe_events_status_check',
      `ADD CONSTRAINT stripe_events_status_check
         CHECK (status IN ('RECEIVED', 'WAITING', 'BOOKED', 'VOID', 'RELEASED', 'DISMISSED'))`,
    ]) {
      await runner.query(`ALTER TABLE stripe_events ${change}`);
    }
    await runner.query(
      'CREATE UNIQUE INDEX stripe_events_by_link ON stripe_events (look_alike_id, tenant_id) WHERE is_same_money',
    );
    // Stored events lack their balance transactions. One tells of new money if the funds last went the other way.
    await runner.query(`
      UPDATE stripe_events AS item SET ordinal = counted.ordinal
      FROM (
        SELECT tenant_id, id,
          count(*) FILTER (WHERE is_turn) OVER (PARTITION BY tenant_id, object_id, kind ORDER BY occurred_at, id) AS ordinal
        FROM (
          SELECT *, kind IS DISTINCT FROM lag(kind) OVER (PARTITION BY tenant_id, object_id ORDER BY occurred_at, id) AS is_turn
          FROM stripe_events WHERE kind IN ('DISPUTE_WITHDRAWAL', 'DISPUTE_REINSTATEMENT')
        ) AS moves
      ) AS counted
      WHERE item.tenant_id = counted.tenant_id AND item.id = counted.id AND counted.ordinal > 1
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE stripe_events
        DROP api_version, DROP request_id, DROP uncaptured_amount, DROP is_off_balance, DROP is_amount_unclear,
        DROP ordinal, DROP is_same_money, DROP look_alike_id, DROP replaces_payment_id`);
    await replaceCheck(
      runner,
      'stripe_events',
      'stripe_events_status_check',
      `status IN ('RECEIVED', 'WAITING', 'BOOKED', 'VOID', 'DISMISSED')`,
    );
  }
}

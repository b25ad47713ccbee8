import {
  NESTED_LOOPS_AGAIN,
  NO_COMPILING,
  NO_TABLE_SCANS,
  planWith,
  unindexedNumber,
} from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import type { Holding } from '../../platform/personal-data';
import type { Checks } from '../../platform/verify/checks';
import { own, type Problem } from '../../platform/verify/rule';
import { IS_UNERASED } from './finish-erasure';

export const verify: Checks = {
  totals: [
    {
      check: 'erasure',
      sql: `
        SELECT coalesce(customer.id, customer_id) AS record, coalesce(customer.id, customer_id) AS position, CASE
          WHEN customer_id IS NULL THEN 'it is marked as erased, but has no erasure'
          WHEN customer.id IS NULL THEN 'it has an erasure, but is not marked as erased'
          WHEN (SELECT type = 'customer.erased' AND subject_id = customer_id FROM events
                WHERE tenant_id = $1 AND sequence = event_sequence) IS NOT TRUE
            THEN 'its erasure is not in the event log'
          END AS fault
        FROM (SELECT id FROM customers WHERE tenant_id = $1 AND erased_at IS NOT NULL) AS customer
        FULL JOIN ${own('erasures')} AS erasure ON customer_id = customer.id`,
    },
  ],
  recomputed: [{ check: 'erased data', findFault: findUnerased }],
};

/** What was found by name cannot be checked, since the name is gone. */
async function findUnerased(transaction: Transaction): Promise<Omit<Problem, 'check'> | undefined> {
  await planWith(transaction, NO_TABLE_SCANS, NESTED_LOOPS_AGAIN, NO_COMPILING);
  for (const holding of declared('personalData')) {
    for (const sql of [holding.unerased, withUnerasedEvents(holding)].filter((each) => each !== undefined)) {
      const [found] = await transaction.query<{ id: string; customerId: string }>(
        `SELECT found.id, erasure.customer_id AS "customerId"
         FROM erasures AS erasure, LATERAL (${sql.replaceAll('$2', 'erasure.customer_id')} LIMIT 1) AS found
         WHERE erasure.tenant_id = $1 AND completed_at IS NOT NULL LIMIT 1`,
        [transaction.tenantId],
      );
      if (found) return { record: found.id, message: `it still holds data of the erased customer ${found.customerId}` };
    }
  }
  return undefined;
}

/** A later event may repeat what a kept record says. */
function withUnerasedEvents(holding: Holding): string | undefined {
  if (!holding.events || holding.pick) return undefined;
  return `
    SELECT id FROM (${holding.records}) AS record WHERE (
      SELECT true FROM events AS event WHERE tenant_id = $1 AND subject_id = record.id
        AND ${unindexedNumber('sequence')} < erasure.event_sequence AND ${holding.events} AND ${IS_UNERASED} LIMIT 1
    )`;
}

import { LessThan } from 'typeorm';
import { serverTask } from '../../../platform/access/principal';
import { type Job, queryAllTenants } from '../../../platform/jobs/job';
import type { Services } from '../../../platform/services';
import { chunksOf } from '../../../platform/values/collections';
import { dayIn } from '../../../platform/values/dates';
import { pauseAfter } from '../following-the-log';
import { bookBalanceTransactions } from './book-groups';
import { findDueGroups } from './due-groups';
import { PayoutSettings } from './payout-settings.entity';
import { findPayoutSettings } from './settings';

const GROUPS_PER_COMMIT = 100;

const TENANTS = `
  SELECT tenant_id AS "tenantId", head.event_sequence AS "lastSequence",
    CASE WHEN EXISTS (SELECT FROM stripe_balance_transactions WHERE tenant_id = head.tenant_id AND due_on <= $1)
      THEN 'now' ELSE 'next event' END AS "when"
  FROM book_heads AS head JOIN stripe_payout_settings USING (tenant_id)`;

/** It calls nobody, so it also runs while outbound work is held, and while fetching is paused or failing. */
export const bookStripeBalance: Job = {
  name: 'book-stripe-balance',
  wakeOn: ['stripe_payouts.configured'],
  followsLog: true,
  concurrency: 4,
  pauseMs: pauseAfter,

  findDue: ({ database, clock }) => queryAllTenants(database, TENANTS, [dayIn('UTC', clock())]),

  run: async (services, { tenantId }) => ((await bookSomeGroups(services, tenantId)) ? 'now' : 'next event'),
};

/** True if more is due. */
export async function bookSomeGroups(
  { database, writer, clock }: Pick<Services, 'database' | 'writer' | 'clock'>,
  tenantId: string,
): Promise<boolean> {
  const due = await database.run('background', tenantId, async (transaction) => {
    const settings = await findPayoutSettings(transaction);
    return settings && findDueGroups(transaction, settings, clock());
  });
  if (!due) return false;

  for (const groupIds of chunksOf(due.groupIds, GROUPS_PER_COMMIT)) {
    await writer.submit(serverTask(tenantId, 'stripe'), bookBalanceTransactions, { groupIds });
  }
  // Only now, so that after a crash the same changes are read again.
  const { eventSequence } = due;
  await database.run('background', tenantId, (transaction) =>
    transaction.updateWhere(PayoutSettings, { eventSequence: LessThan(eventSequence) }, { eventSequence }),
  );
  return due.hasMore;
}

import type { Database } from '../database/database';
import type { Transaction } from '../database/transaction';

/**
 * Email and webhooks wait for as long as this empty schema exists. Unlike a row, it can be there
 * before a backup's tables are, so no restored database is ever without it, however the restore ends.
 */
const HOLD = 'quittance_outbound_hold';

export const HOLD_NOTICE = `Email and webhooks are held. If this copy is to take over, check first that:

  1. No server still runs on the database that it replaces.
  2. \`quittance verify\` passes.
  3. API keys, webhook endpoints and secrets that were ended after the backup are ended again.
  4. Invoices sent after the backup are entered again, in order and with skipEmail, so that they keep their numbers.
     The periods of those that were recurring are skipped, or they are billed again.
  5. Payments made after the backup are entered again, or resent from Stripe, so that nobody who paid is reminded.

Then send what is waiting with: quittance outbound release
On a rehearsal, leave them held.`;

type Administrator = Pick<Database, 'administer'>;

export async function holdOutbound(database: Administrator): Promise<void> {
  await database.administer(`CREATE SCHEMA IF NOT EXISTS ${HOLD}`);
}

export async function releaseOutbound(database: Administrator): Promise<void> {
  await database.administer(`DROP SCHEMA IF EXISTS ${HOLD}`);
}

export async function isOutboundHeld(database: Administrator): Promise<boolean> {
  return (await database.administer(`SELECT FROM pg_namespace WHERE nspname = '${HOLD}'`)).length > 0;
}

export function isOutboundHeldIn(transaction: Transaction): Promise<boolean> {
  return isOutboundHeld({ administer: (sql) => transaction.query(sql) });
}

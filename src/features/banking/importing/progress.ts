// An import's own transaction shows nothing until it commits, so it tells of its progress through another.
import type { Transaction } from '../../../platform/database/transaction';
import type { Services } from '../../../platform/services';
import type { BankAccount } from '../bank-account.entity';

export interface Progress {
  stored: number;
  total: number;
}

/** An import that has been silent for this long has died. The account's next one replaces its row. */
const LAPSES_AFTER_MS = 30_000;

export async function reportProgress(
  { database, clock }: Pick<Services, 'database' | 'clock'>,
  { tenantId, id }: BankAccount,
  { stored, total }: Progress,
): Promise<void> {
  await database.run('control', tenantId, (transaction) =>
    transaction.query(
      `INSERT INTO bank_import_progress (tenant_id, bank_account_id, stored, total, reported_at)
       VALUES ($1, $2, $3, $4, $5)
       ON CONFLICT (tenant_id, bank_account_id) DO UPDATE SET stored = $3, total = $4, reported_at = $5`,
      [tenantId, id, stored, total, clock()],
    ),
  );
}

/** In the import's transaction, so that the progress ends just as the lines appear. */
export async function endProgress(transaction: Transaction, { tenantId, id }: BankAccount): Promise<void> {
  await transaction.query('DELETE FROM bank_import_progress WHERE tenant_id = $1 AND bank_account_id = $2', [
    tenantId,
    id,
  ]);
}

export async function findProgress(
  transaction: Transaction,
  bankAccountId: string,
  now: Date,
): Promise<Progress | undefined> {
  const [progress] = await transaction.query<Progress>(
    'SELECT stored, total FROM bank_import_progress WHERE tenant_id = $1 AND bank_account_id = $2 AND reported_at > $3',
    [transaction.tenantId, bankAccountId, new Date(now.getTime() - LAPSES_AFTER_MS)],
  );
  return progress;
}

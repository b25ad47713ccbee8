import type { RowsBy, Transaction } from '../../platform/database/transaction';
import type { Chain } from '../../platform/verify/checks';
import type { Problem } from '../../platform/verify/rule';
import type { Account } from './account.entity';
import { GENESIS_HASH, hashTransaction } from './hash-chain';
import { accountsIn, type Posted, readPostings } from './read-postings';

const CHECK = 'hash chain';

/** Recomputes every hash from the first transaction on, a page at a time. */
export async function walkChain(transaction: Transaction, onProgress: (step: string) => void): Promise<Chain> {
  const last = await lastSequence(transaction);
  const chain: Chain = { transactions: 0n, entries: 0, headHash: GENESIS_HASH };
  const brokenAt = (record: string, message: string): Chain => ({
    ...chain,
    problem: { check: CHECK, record, message },
  });
  const gap = (): Chain => brokenAt(`transaction ${chain.transactions + 1n}`, 'it is missing');

  while (chain.transactions < last) {
    const page = await readPostings(transaction, chain.transactions, last);
    if (page.length === 0) return gap();
    const accounts = await accountsIn(transaction, page);
    for (const posted of page) {
      const { id, sequence, hash } = posted.transaction;
      if (sequence !== chain.transactions + 1n) return gap();
      const fault = faultIn(posted, chain.headHash, accounts);
      if (fault) return brokenAt(`${id} (transaction ${sequence})`, fault);
      chain.transactions = sequence;
      chain.entries += posted.entries.length;
      chain.headHash = hash;
    }
    onProgress(`transaction ${chain.transactions} of ${last}`);
  }
  return chain;
}

/** Each hash covers all before it. So a sound chain that still holds this one has only grown since. */
export async function findNotedHead(transaction: Transaction, noted: Buffer): Promise<Problem | undefined> {
  const sql = 'SELECT FROM ledger_transactions WHERE tenant_id = $1 AND hash = $2';
  if (noted.equals(GENESIS_HASH) || (await transaction.query(sql, [transaction.tenantId, noted])).length > 0) {
    return undefined;
  }
  return {
    check: 'noted head',
    record: noted.toString('hex'),
    message: 'no transaction has this hash, so the ledger was rewritten or shortened after it was noted',
  };
}

/** The furthest that any row reaches, so that neither a cut-off end nor a stray entry goes unseen. */
async function lastSequence(transaction: Transaction): Promise<bigint> {
  const [row] = await transaction.query<{ last: bigint | null }>(
    `SELECT greatest(
       (SELECT transaction_sequence FROM book_heads WHERE tenant_id = $1),
       (SELECT max(sequence) FROM ledger_transactions WHERE tenant_id = $1),
       (SELECT max(transaction_sequence) FROM ledger_entries WHERE tenant_id = $1)
     ) AS last`,
    [transaction.tenantId],
  );
  return row?.last ?? 0n;
}

function faultIn(
  { transaction, entries }: Posted,
  previousHash: Buffer,
  accounts: RowsBy<Account>,
): string | undefined {
  if (entries.length !== transaction.entryCount) {
    return `it has ${entries.length} entries, but should have ${transaction.entryCount}`;
  }
  if (!hashTransaction(previousHash, transaction, entries).equals(transaction.hash)) {
    return 'its hash does not match its contents and the hash before it';
  }
  const sums = new Map<string, bigint>();
  for (const [index, { line, accountCode, currency, amount, effectiveOn }] of entries.entries()) {
    if (line !== index + 1) return `entry ${index + 1} is numbered ${line}`;
    if (effectiveOn !== transaction.effectiveOn) {
      return `entry ${line} is dated ${effectiveOn}, but should be dated ${transaction.effectiveOn}`;
    }
    if (!accounts.has(accountCode)) return `entry ${line} names ${accountCode}, which is not an account`;
    sums.set(currency, (sums.get(currency) ?? 0n) + amount);
  }
  for (const [currency, sum] of sums) if (sum !== 0n) return `its entries in ${currency} do not balance`;
  return undefined;
}

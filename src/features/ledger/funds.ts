// No overdraft. PostgreSQL enforces it for every posting. The frequent operations also decide it here, so that a refusal
// does not cost their batch its commit.
import { plannedApart } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { getOrCreate, pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { describeMoney } from '../../platform/values/money';
import { type InputPath, Refusal } from '../../platform/values/refusal';
import { type BookRule, pathTo } from '../../platform/writer/book-rules';
import type { OpenedBooks } from '../../platform/writer/operation';
import type { Account } from './account.entity';
import { onNormalSide } from './chart';
import { type AccountCurrency, heldAt, heldTotal, pairColumns, pairKey } from './held';
import { lastEntry } from './ledger-entry.entity';
import type { PostingLine } from './post';

/** What decides whether an account may take an entry. */
export type PostedAccount = Pick<Account, 'code' | 'type' | 'role' | 'parentCode' | 'subAccountCount' | 'archivedAt'>;

/** The most that a batch could post to an account in one currency, on each side. */
interface Turnover extends AccountCurrency {
  debits: bigint;
  credits: bigint;
}

/** The two figures are null unless the account is limited, and the batch could lower it. */
type Row = PostedAccount & { currency: Currency; netDebit: string | null; held: string | null };

/** Where in the input an account is named, given the index of its line. */
type PathOf = (index: number) => InputPath;

/** The accounts of one batch's lines, and what is available in the limited ones that they take from. */
export class Funds {
  private constructor(
    readonly accounts: Map<string, PostedAccount>,
    private readonly available: Map<string, bigint>,
  ) {}

  /** One statement, in the first round trip. A second follows only if lapsed holds could decide a command. */
  static async load(transaction: Transaction, lines: PostingLine[], opening: Promise<OpenedBooks>): Promise<Funds> {
    const turnovers = turnoversOf(lines);
    const funds = new Funds(new Map(), new Map());
    const tight: (AccountCurrency & { held: bigint })[] = [];
    for (const row of await findAccounts(transaction, [...turnovers.values()])) {
      funds.accounts.set(row.code, row);
      if (row.held === null) continue;
      const pair = { accountCode: row.code, currency: row.currency, held: BigInt(row.held) };
      const available = onNormalSide(row, BigInt(row.netDebit ?? 0)) - pair.held;
      funds.available.set(pairKey(pair), available);
      const { debits, credits } = present(turnovers.get(pairKey(pair)));
      if (pair.held > 0n && available < (onNormalSide(row, 1n) > 0n ? credits : debits)) tight.push(pair);
    }
    if (tight.length === 0) return funds;

    const { now } = await opening;
    const stillHeld = await heldAt(
      transaction,
      tight.map((pair) => ({ ...pair, now })),
    );
    funds.add(tight.map((pair, index) => ({ ...pair, amount: pair.held - present(stillHeld[index]) })));
    return funds;
  }

  /** What the lines would add to each account's balance, or take from it, in all. */
  changesBy(lines: PostingLine[]): PostingLine[] {
    const changes = new Map<string, PostingLine>();
    for (const line of lines) {
      const account = this.accounts.get(line.accountCode);
      if (!account) continue;
      const change = getOrCreate(changes, pairKey(line), () => ({ ...line, amount: 0n }));
      change.amount += onNormalSide(account, line.amount);
    }
    return [...changes.values()];
  }

  /** Counts a posting, unless it must be refused. So it is a command's last check. `held` are the lines of its own hold. */
  spend(lines: PostingLine[], pathOf: PathOf, held: PostingLine[] = []): void {
    if (this.available.size === 0) return;
    const changes = this.changesBy(lines);
    const freed = this.takenBy(held).map((change) => ({ ...change, amount: -change.amount }));
    this.refuseOverdraft(lines, pathOf, changes, freed);
    this.add([...changes, ...freed]);
  }

  /** `spend` for a hold. What it would give is not available yet. */
  reserve(lines: PostingLine[], pathOf: PathOf): void {
    const changes = this.takenBy(lines);
    this.refuseOverdraft(lines, pathOf, changes, []);
    this.add(changes);
  }

  private takenBy(lines: PostingLine[]): PostingLine[] {
    return this.changesBy(lines).filter(({ amount }) => amount < 0n);
  }

  private refuseOverdraft(lines: PostingLine[], pathOf: PathOf, changes: PostingLine[], freed: PostingLine[]): void {
    const freedAmounts = new Map(freed.map((change) => [pairKey(change), change.amount]));
    for (const change of changes) {
      const key = pairKey(change);
      const others = this.available.get(key);
      if (change.amount >= 0n || others === undefined) continue;
      const available = others + (freedAmounts.get(key) ?? 0n);
      if (available >= -change.amount) continue;
      const account = present(this.accounts.get(change.accountCode));
      const index = lines.findIndex((line) => pairKey(line) === key && onNormalSide(account, line.amount) < 0n);
      throw insufficientFunds(change, available, -change.amount, pathOf(index));
    }
  }

  private add(changes: PostingLine[]): void {
    for (const change of changes) {
      const key = pairKey(change);
      const available = this.available.get(key);
      if (available !== undefined) this.available.set(key, available + change.amount);
    }
  }
}

export const overdraft: BookRule<AccountCurrency & { available: string; needed: string }> = {
  name: 'overdraft',
  refusal: (facts, input) =>
    insufficientFunds(
      facts,
      BigInt(facts.available),
      BigInt(facts.needed),
      pathTo(input, /accountCode$/i, facts.accountCode) ?? [],
    ),
};

function insufficientFunds(
  { accountCode, currency }: AccountCurrency,
  available: bigint,
  needed: bigint,
  path: InputPath,
): Refusal {
  const [has, needs] = [describeMoney(available, currency), describeMoney(needed, currency)];
  const message = `${accountCode} allows no overdraft. It has ${has} available, and this would take ${needs}.`;
  return new Refusal('INSUFFICIENT_FUNDS', path, message);
}

function turnoversOf(lines: PostingLine[]): Map<string, Turnover> {
  const turnovers = new Map<string, Turnover>();
  for (const line of lines) {
    const { accountCode, currency, amount } = line;
    const turnover = getOrCreate(turnovers, pairKey(line), () => ({ accountCode, currency, debits: 0n, credits: 0n }));
    if (amount > 0n) turnover.debits += amount;
    else turnover.credits -= amount;
  }
  return turnovers;
}

async function findAccounts(transaction: Transaction, turnovers: Turnover[]): Promise<Row[]> {
  if (turnovers.length === 0) return [];
  const columns = [
    ...pairColumns(turnovers),
    { name: 'is_debited', type: 'boolean', values: pluck(turnovers, 'debits').map(Boolean) },
    { name: 'is_credited', type: 'boolean', values: pluck(turnovers, 'credits').map(Boolean) },
  ];
  return transaction.paired({ columns, sql: findAccountsSql });
}

function findAccountsSql(given: string, tenant: string): string {
  const account = `
    SELECT tenant_id, type, role, parent_code, sub_account_count, archived_at,
      no_overdraft AND CASE WHEN type IN ('ASSET', 'EXPENSE') THEN is_credited ELSE is_debited END AS may_run_out
    FROM accounts WHERE tenant_id = ${tenant} AND code = given.code`;
  const netDebit = `SELECT running_total FROM ${lastEntry('account_code', 'given.code', 'given.currency', tenant)}`;
  return `
    SELECT account.tenant_id AS "tenantId", code, currency, type, role, parent_code AS "parentCode",
      sub_account_count AS "subAccountCount", archived_at AS "archivedAt",
      CASE WHEN may_run_out THEN (${netDebit}) END AS "netDebit",
      CASE WHEN may_run_out THEN ${heldTotal(tenant)} END AS held
    FROM ${given}, LATERAL ${plannedApart(account)} AS account`;
}

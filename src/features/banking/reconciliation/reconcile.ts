import type { Transaction } from '../../../platform/database/transaction';
import { present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import { netDebits } from '../../ledger/balances';
import type { BankAccount } from '../bank-account.entity';
import { BankHistory } from '../bank-history';
import { withoutCancelled, withSources } from '../matching/postings';
import {
  findMatchedAcross,
  findUnmatchedLines,
  findUnmatchedPostings,
  type MatchedAcross,
  type Posting,
  type Scope,
  type UnmatchedLine,
} from './open-items';

export type ItemKind = 'UNMATCHED_LINE' | 'IGNORED_LINE' | 'POSTED_LATER' | 'UNMATCHED_POSTING' | 'AT_BANK_LATER';

export interface Item {
  kind: ItemKind;
  on: Day;
  currency: Currency;
  /** What it adds to the bank's balance less the ledger's. */
  amount: bigint;
  bankLineId?: string;
  posting?: Posting;
}

/** The bank's figures are null if no statement gives a balance, or the day is before the first. */
export interface Reconciliation {
  on: Day;
  currency: Currency;
  statementsEndOn: Day | null;
  ledgerBalance: bigint;
  bankBalance: bigint | null;
  difference: bigint | null;
  openingDifference: bigint | null;
  unexplained: bigint | null;
  itemsTotal: bigint;
  allItems: Item[];
}

/** `statedBalance` is the bank's on that day, for statements that give none. */
export async function reconcile(
  transaction: Transaction,
  bankAccount: BankAccount,
  on: Day,
  statedBalance?: bigint,
): Promise<Reconciliation> {
  const { opensOn, endsOn } = await daysOfStatements(transaction, bankAccount);
  const scope = { bankAccount, on, opensOn: opensOn !== null && opensOn < on ? opensOn : on };
  const isCovered = opensOn !== null && opensOn <= on;
  const { accountCode, currency } = bankAccount;
  const [ledger, history, { items, openingCorrection }] = await Promise.all([
    netDebits(
      transaction,
      [scope.opensOn, on].map((asOf) => ({ accountCode, currency, asOf })),
    ),
    isCovered ? BankHistory.load(transaction, bankAccount.id) : undefined,
    findItems(transaction, scope),
  ]);
  const [ledgerAtOpening = 0n, ledgerBalance = 0n] = ledger;
  const bankAtOpening = history?.balanceOn(scope.opensOn) ?? null;

  const itemsTotal = sum(items, ({ amount }) => amount);
  const bankBalance = statedBalance ?? history?.balanceOn(on) ?? null;
  const difference = bankBalance === null ? null : bankBalance - ledgerBalance;
  const openingDifference = bankAtOpening === null ? null : bankAtOpening - ledgerAtOpening - openingCorrection;
  return {
    on,
    currency,
    statementsEndOn: endsOn,
    ledgerBalance,
    bankBalance,
    difference,
    openingDifference,
    unexplained: difference === null ? null : difference - (openingDifference ?? 0n) - itemsTotal,
    itemsTotal,
    allItems: items,
  };
}

/** `openingCorrection` turns the ledger's balance before the first statement into what the bank should have opened with. */
async function findItems(
  transaction: Transaction,
  scope: Scope,
): Promise<{ items: Item[]; openingCorrection: bigint }> {
  const { bankAccount, opensOn, on } = scope;
  const [lines, postings, matched] = await Promise.all([
    findUnmatchedLines(transaction, scope),
    findUnmatchedPostings(transaction, scope),
    findMatchedAcross(transaction, scope),
  ]);
  const waiting = await withoutUndone(
    transaction,
    postings.filter(({ isOpeningBalance }) => !isOpeningBalance),
  );
  const items = [
    ...lines.map(lineItem),
    ...waiting.map(postingItem),
    ...matched.filter(({ bookedOn, effectiveOn }) => bookedOn <= on !== effectiveOn <= on).map(matchedItem),
  ];
  return {
    items: items.map((item) => ({ ...item, currency: bankAccount.currency })),
    openingCorrection:
      sum(postings, ({ isOpeningBalance, amount }) => (isOpeningBalance ? amount : 0n)) -
      sum(matched, ({ effectiveOn, amount }) => (effectiveOn <= opensOn ? amount : 0n)),
  };
}

/** Only postings with an opposite among the rest can undo each other, so only theirs are looked up. */
async function withoutUndone(transaction: Transaction, postings: Posting[]): Promise<Posting[]> {
  const amounts = new Set(postings.map(({ amount }) => amount));
  const opposed = postings.filter(({ amount }) => amounts.has(-amount));
  return [
    ...postings.filter(({ amount }) => !amounts.has(-amount)),
    ...withoutCancelled(await withSources(transaction, opposed)),
  ];
}

function lineItem({ isIgnored, bookedOn, amount, bankLineId }: UnmatchedLine): Omit<Item, 'currency'> {
  return { kind: isIgnored ? 'IGNORED_LINE' : 'UNMATCHED_LINE', on: bookedOn, amount, bankLineId };
}

function postingItem(posting: Posting): Omit<Item, 'currency'> {
  return { kind: 'UNMATCHED_POSTING', on: posting.effectiveOn, amount: -posting.amount, posting };
}

function matchedItem({ bankLineId, bookedOn, ...posting }: MatchedAcross): Omit<Item, 'currency'> {
  return bookedOn < posting.effectiveOn
    ? { kind: 'POSTED_LATER', on: bookedOn, amount: posting.amount, bankLineId, posting }
    : { ...postingItem(posting), kind: 'AT_BANK_LATER', bankLineId };
}

async function daysOfStatements(
  transaction: Transaction,
  { id }: BankAccount,
): Promise<Record<'opensOn' | 'endsOn', Day | null>> {
  const [days] = await transaction.query<Record<'opensOn' | 'endsOn', Day | null>>(
    `SELECT min(opening_on) AS "opensOn", max(closing_on) AS "endsOn" FROM bank_statements
     WHERE bank_account_id = $2 AND tenant_id = $1 AND NOT is_withdrawn`,
    [transaction.tenantId, id],
  );
  return present(days);
}

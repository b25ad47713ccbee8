import { chunksOf, groupBy, indexBy, pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { abs } from '../../../platform/values/decimal';
import { describeMoney } from '../../../platform/values/money';
import type { UserError } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import { OPENING_BALANCES } from '../../invoices/accounts';
import { Account } from '../../ledger/account.entity';
import { netDebits } from '../../ledger/balances';
import { isControlAccount } from '../../ledger/chart';
import { refuseUnpostable } from '../../ledger/postable';
import { createAccount } from '../../ledger/create-account';
import { postTransaction } from '../../ledger/post-transaction';
import { postingDate } from '../../ledger/posting-date';
import { topLevelAccounts } from '../../ledger/top-level';
import { againstOpeningBalances } from '../against-opening-balances';
import { remember } from '../imported-rows';
import {
  badRow,
  type Brought,
  FirstMentions,
  type ImportOptions,
  isVerdict,
  orBad,
  skipped,
  type Verdict,
} from '../importer';
import { loadRowSteps } from '../steps';
import { type AccountMention, Chart, type ChartAccount } from './chart';
import { type EarlierBalance, findEarlierBalances, OPENING_TRANSACTIONS, placeOf } from './earlier-balances';
import { doubtsAboutSigns, withDebitsPositive } from './signs';
import { checkTotals, findDropped } from './whole-file';

export interface BalanceItem {
  line: number;
  account: AccountMention;
  currency: Currency;
  /** Debits less credits, if `isSideStated`. */
  amount: bigint;
  isSideStated: boolean;
}

export type Balance = Omit<BalanceItem, 'account'> & { account: ChartAccount; accountCode: string };

/** One fewer than a manual entry may have. */
const LINES_PER_TRANSACTION = 999;

export async function bringBalances(books: Books, items: BalanceItem[], options: ImportOptions): Promise<Brought> {
  const { transaction } = books;
  const { effectiveOn } = options;
  const [topLevel, spelledOut, earlier] = await Promise.all([
    topLevelAccounts(transaction),
    transaction.findEach(
      Account,
      'code',
      items.flatMap(({ account }) => [account.code, account.whole]),
    ),
    findEarlierBalances(transaction),
  ]);
  const chart = new Chart(topLevel, spelledOut);
  const mentions = new FirstMentions();
  const found = items.map((item) => orBad(() => withAccount(item, chart, mentions)));
  const balances = withDebitsPositive(found.filter((each): each is Balance => !isVerdict(each)));

  const newAccounts = [...new Set(pluck(balances, 'account'))].filter(({ id }) => !id);
  const [creating, standing] = await Promise.all([
    loadRowSteps(books, createAccount, newAccounts),
    netDebits(
      transaction,
      balances.map(({ accountCode, currency }) => ({ accountCode, currency, asOf: effectiveOn })),
    ),
  ]);
  const created = new Map<ChartAccount, Account>();

  function bring(balance: Balance, inBooks: bigint): Verdict {
    const { account, accountCode } = balance;
    if (isControlAccount(accountCode))
      return skipped('It comes from the open invoices, so opening-balances takes its place.');
    if (accountCode === OPENING_BALANCES) return skipped('This account takes what the other rows leave.');
    if (!account.id) refuseCodeOfSubAccount(creating.loaded.byCode.get(accountCode));
    if (isKnown(balance, effectiveOn, earlier.get(placeOf(balance)), inBooks)) return { outcome: 'KNOWN' };
    postingDate(books, effectiveOn, 'effectiveOn');
    if (account instanceof Account) refuseUnpostable(account, []);
    if (!account.id && !created.has(account)) created.set(account, creating.run(account).account);
    return { outcome: 'NEW' };
  }
  const judged = balances.map((balance, index) => ({
    balance,
    verdict: { ...describe(balance), ...orBad(() => bring(balance, present(standing[index]))) },
  }));
  const byLine = indexBy(judged, ({ balance }) => balance.line);
  const verdicts = found.map((each) => (isVerdict(each) ? each : present(byLine.get(each.line)).verdict));

  // With a row missing, the sums say nothing.
  if (balances.length < items.length) return { verdicts };
  const fresh = pluck(
    judged.filter(({ verdict }) => verdict.outcome === 'NEW'),
    'balance',
  );
  const { problems, notes } = await checkTotals(books, balances, options);
  problems.push(...doubtsAboutSigns(balances), ...(fresh.length > 0 ? findDropped(balances, earlier) : []));
  problems.push(...(await post(books, fresh, effectiveOn, [...created.values()])));
  return { verdicts, problems, notes };
}

function withAccount(item: BalanceItem, chart: Chart, mentions: FirstMentions): Balance {
  const account = chart.accountFor(item.account);
  const balance = { ...item, account, accountCode: account.code };
  // A chart may have several accounts for what customers owe.
  if (!isControlAccount(account.code))
    mentions.refuseRepeat(placeOf(balance), item.line, `The account ${account.code}`, 'Add the two up.');
  return balance;
}

/** A new account's code is chosen among those that the top level leaves free. */
function refuseCodeOfSubAccount(holder: Account | undefined): void {
  if (!holder?.parentCode) return;
  const message = `A new account would get the code ${holder.code}, which a sub-account of ${holder.parentCode} has. If you mean that one, write its code alone. Otherwise create the account first.`;
  throw badRow(message, 'DUPLICATE', holder.id);
}

/** False if it is still to be posted. It refuses a balance that would come on top of another. */
function isKnown(
  { accountCode, currency, amount }: Balance,
  day: Day,
  earlier: EarlierBalance | undefined,
  inBooks: bigint,
): boolean {
  const side = (netDebit: bigint): string =>
    `${describeMoney(abs(netDebit), currency)} ${netDebit > 0n ? 'debit' : 'credit'}`;
  if (earlier) {
    if (earlier.amount === amount && earlier.effectiveOn === day) return true;
    const message = `${accountCode} was imported before with ${side(earlier.amount)} on ${earlier.effectiveOn}. To change that, reverse its transaction and import again.`;
    throw badRow(message, 'DUPLICATE', earlier.transactionId);
  }
  if (inBooks === 0n || inBooks === amount) return inBooks !== 0n;
  throw badRow(
    `${accountCode} already has ${side(inBooks)} on ${day}. Opening balances belong on a day before these books begin.`,
    'DUPLICATE',
  );
}

function describe({ account, amount, currency }: Balance): Pick<Verdict, 'details' | 'amount'> {
  const details = account.id
    ? `${account.code} · ${account.name}`
    : `${account.code} · a new ${account.type.toLowerCase()} account`;
  return { details, amount: { amount, currency } };
}

/** Gives the refusals, such as that of a balance below zero for an account that allows no overdraft. */
async function post(books: Books, balances: Balance[], day: Day, newAccounts: Account[]): Promise<UserError[]> {
  const inputs = [...groupBy(balances, ({ currency }) => currency).values()]
    .flatMap((lines) => chunksOf(lines, LINES_PER_TRANSACTION))
    .map((lines) => againstOpeningBalances('Opening balances', day, lines));
  const posting = await loadRowSteps(books, postTransaction, inputs);
  // They are staged, and not yet written.
  for (const account of newAccounts) posting.loaded.funds.accounts.set(account.code, account);
  return inputs.flatMap((input) => {
    const posted = orBad(() => posting.run(input));
    if (isVerdict(posted)) return { code: present(posted.code), message: present(posted.message), field: ['uploadId'] };
    remember(books, OPENING_TRANSACTIONS, posted.transaction);
    return [];
  });
}

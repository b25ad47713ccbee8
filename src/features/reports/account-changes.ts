// What income statements, balance sheets and consolidated trial balances are made from.
import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { addDays, type Day } from '../../platform/values/dates';
import type { CurrencyDay } from '../currencies/load-rates';
import type { Account } from '../ledger/account.entity';
import { netDebitsOnDays } from '../ledger/balances';
import { type ClosingLine, closingLines } from '../ledger/closing-entries';
import { currenciesInUse } from '../ledger/currencies-in-use';
import { isWithin, type Scope, type Span } from './scope';
import { loadTranslation } from './translation/load-translation';
import { daysOf, readRateDays } from './translation/rate-days';
import { translateClosing } from './translation/translate-closing';
import { rateKindOf, translateChange } from './translation/translate-entries';

/** Debits less credits, by account code. An account that is not in it has none. */
export class NetDebits {
  private readonly amounts = new Map<string, bigint>();

  of(code: string): bigint {
    return this.amounts.get(code) ?? 0n;
  }

  add(code: string, amount: bigint): void {
    if (amount !== 0n) this.amounts.set(code, this.of(code) + amount);
  }

  addLines(lines: readonly ClosingLine[]): this {
    for (const { accountCode, amount } of lines) this.add(accountCode, amount);
    return this;
  }
}

/** An account's balance at one end of a span, signed as it counts for the change. */
interface End extends CurrencyDay {
  accountCode: string;
  amount: bigint;
}

/** What each span does to these accounts, with closing entries left out. Consolidated, so is `currency-exchange`. */
export async function accountChanges(
  transaction: Transaction,
  { currency, isConsolidated }: Scope,
  accounts: Account[],
  spans: Span[],
): Promise<NetDebits[]> {
  const codes = pluck(isConsolidated ? accounts.filter((each) => rateKindOf(each) !== 'NONE') : accounts, 'code');
  const [ends, closing, inUse] = await Promise.all([
    balancesAtEnds(transaction, codes, currency, spans),
    closingLines(transaction, {}),
    isConsolidated ? currenciesInUse(transaction, currency) : [],
  ]);
  const others = inUse.filter((other) => other !== currency);
  const changes = await translatedChanges(transaction, currency, others, accounts, spans, closing);

  const wanted = new Set(codes);
  const ownClosing = closing.filter((line) => line.currency === currency && wanted.has(line.accountCode));
  return spans.map((span, index) => {
    const change = present(changes[index]);
    for (const { accountCode, amount } of present(ends[index])) change.add(accountCode, amount);
    for (const line of ownClosing) if (isWithin(span, line.effectiveOn)) change.add(line.accountCode, -line.amount);
    return change;
  });
}

/** The lines of the closing entries and their reversals through a day, in the scope's currency. */
export async function closingLinesIn(
  transaction: Transaction,
  { currency, isConsolidated }: Scope,
  through: Day | null,
): Promise<ClosingLine[]> {
  const lines = await closingLines(transaction, { through });
  if (!isConsolidated) return lines.filter((line) => line.currency === currency);
  return translateClosing(transaction, currency, lines);
}

/** The part of each day's consolidated balances that comes from one currency other than the tenant's. */
export async function translatedBalances(
  transaction: Transaction,
  tenantCurrency: Currency,
  currency: Currency,
  accounts: Account[],
  days: Day[],
): Promise<NetDebits[]> {
  const spans = days.map((through) => ({ through }));
  const scope = { currency: tenantCurrency, isConsolidated: true };
  const [changes, ...closing] = await Promise.all([
    translatedChanges(transaction, tenantCurrency, [currency], accounts, spans, await closingLines(transaction, {})),
    ...days.map((day) => closingLinesIn(transaction, scope, day)),
  ]);
  return changes.map((change, index) =>
    change.addLines(present(closing[index]).filter((line) => line.currency === currency)),
  );
}

async function translatedChanges(
  transaction: Transaction,
  tenantCurrency: Currency,
  currencies: Currency[],
  accounts: Account[],
  spans: Span[],
  closing: ClosingLine[],
): Promise<NetDebits[]> {
  const [held, entered] = (['REPORT_DAY', 'ENTRY_DAY'] as const).map((kind) =>
    accounts.flatMap((account) => (rateKindOf(account) === kind ? [account.code] : [])),
  );
  const [rateDays, ...endsByCurrency] = await Promise.all([
    readRateDays(transaction, { codes: present(entered), currencies, spans, closing }),
    ...currencies.map((currency) => balancesAtEnds(transaction, present(held), currency, spans)),
  ]);
  const translate = await loadTranslation(transaction, tenantCurrency, daysOf(rateDays).concat(endsByCurrency.flat(2)));

  return spans.map((span, index) => {
    const change = new NetDebits();
    for (const account of rateDays) change.add(account.accountCode, translateChange(account, span, translate));
    for (const { accountCode, currency, on, amount } of endsByCurrency.flatMap((ends) => present(ends[index]))) {
      change.add(accountCode, translate(amount, currency, on));
    }
    return change;
  });
}

async function balancesAtEnds(
  transaction: Transaction,
  codes: string[],
  currency: Currency,
  spans: Span[],
): Promise<End[][]> {
  const days = [...new Set(spans.flatMap(({ from, through }) => (from ? [addDays(from, -1), through] : [through])))];
  const balances = await netDebitsOnDays(transaction, codes, currency, days);
  const at = (on: Day, sign: bigint): End[] =>
    present(balances[days.indexOf(on)]).flatMap((amount, index) =>
      amount === 0n ? [] : [{ accountCode: present(codes[index]), currency, on, amount: sign * amount }],
    );
  return spans.map(({ from, through }) => (from ? at(addDays(from, -1), -1n) : []).concat(at(through, 1n)));
}

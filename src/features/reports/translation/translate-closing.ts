// A closing entry takes revenue and expenses at the value that they were earned at. So an account that it empties in its
// own currency is empty in the tenant's too.
import type { Transaction } from '../../../platform/database/transaction';
import { groupBy, pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import { abs, divideRounded, min, sum } from '../../../platform/values/decimal';
import type { Translate } from '../../currencies/rates';
import { isRevenueOrExpense } from '../../ledger/chart';
import { type ClosingLine, closingLines } from '../../ledger/closing-entries';
import { loadTranslation } from './load-translation';
import { daysOf, type RateDays, readRateDays } from './rate-days';
import { translateChange } from './translate-entries';

/** The lines in the tenant's currency. Each entry's equity account takes the remainder, so that no gain comes of it. */
export async function translateClosing(
  transaction: Transaction,
  tenantCurrency: Currency,
  lines: ClosingLine[],
): Promise<ClosingLine[]> {
  const foreign = lines.filter((line) => line.currency !== tenantCurrency && isRevenueOrExpense(line));
  const accounts = await readEarnings(transaction, foreign);
  const closingDays = lines.map(({ currency, closesOn }) => ({ currency, on: closesOn }));
  const translate = await loadTranslation(transaction, tenantCurrency, daysOf(accounts).concat(closingDays));

  const byAccount = groupBy(foreign, keyOf);
  const values = new Map(accounts.flatMap((each) => [...valuesOf(byAccount.get(keyOf(each)) ?? [], each, translate)]));
  const translated = lines.map((line) => ({
    ...line,
    amount: values.get(line) ?? translate(line.amount, line.currency, line.closesOn),
  }));
  for (const group of groupBy(translated, (line) => line.currency + String(line.transactionSequence)).values()) {
    const taker = group.find(({ type }) => type === 'EQUITY') ?? present(group[0]);
    taker.amount -= sum(group, ({ amount }) => amount);
  }
  return translated;
}

function keyOf({ currency, accountCode }: Pick<ClosingLine, 'currency' | 'accountCode'>): string {
  return currency + accountCode;
}

async function readEarnings(transaction: Transaction, lines: ClosingLine[]): Promise<RateDays[]> {
  if (lines.length === 0) return [];
  return readRateDays(transaction, {
    codes: [...new Set(pluck(lines, 'accountCode'))],
    currencies: [...new Set(pluck(lines, 'currency'))],
    spans: [...new Set(pluck(lines, 'through'))].map((through) => ({ through })),
    closing: await closingLines(transaction, {}),
  });
}

/** One account's lines, in the order of their days, so that a later one changes no earlier report. */
function valuesOf(lines: ClosingLine[], account: RateDays, translate: Translate): Map<ClosingLine, bigint> {
  const values = new Map<ClosingLine, bigint>();
  const standing: ClosingLine[] = [];
  const valueOf = (line: ClosingLine): bigint => present(values.get(line));

  for (const line of lines.toSorted((left, right) => left.effectiveOn.localeCompare(right.effectiveOn))) {
    const { amount, currency, closesOn, through, closingSequence } = line;
    if (closingSequence !== line.transactionSequence) {
      const place = standing.findIndex((each) => each.closingSequence === closingSequence && each.amount === -amount);
      values.set(line, -valueOf(present(standing.splice(place, 1)[0])));
      continue;
    }
    const closed = standing.filter((each) => each.through <= through);
    const open = translateChange(account, { through }, (own) => own) + sum(closed, (each) => each.amount);
    const worth = translateChange(account, { through }, translate) + sum(closed, valueOf);
    // An entry by hand may take a part of what is open, or more. What is beyond that takes its own day's rate.
    const taken = amount * open < 0n ? min(abs(amount), abs(open)) : 0n;
    const beyond = translate(amount < 0n ? amount + taken : amount - taken, currency, closesOn);
    values.set(line, taken === 0n ? beyond : beyond - divideRounded(worth * taken, abs(open)));
    standing.push(line);
  }
  return values;
}

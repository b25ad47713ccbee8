import { queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { type Columns, csv } from '../../platform/exports/csv';
import type { Chunks, Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { pluck, present } from '../../platform/values/collections';
import type { CsvCell } from '../../platform/values/csv-style';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { Decimal } from '../../platform/values/decimal';
import { money } from '../../platform/values/money';
import { Tenant } from '../../platform/writer/tenant.entity';
import { loadRatesBetween } from '../currencies/load-rates';
import type { Rates } from '../currencies/rates';
import { type ClosingLine, closingLines } from '../ledger/closing-entries';
import type { LedgerEntry } from '../ledger/ledger-entry.entity';
import { LedgerTransaction } from '../ledger/ledger-transaction.entity';
import { entriesByDate } from '../reports/account-statement';
import { rateDaysOf } from '../reports/translation/rate-days-of-entries';
import { rateKindOf } from '../reports/translation/translate-entries';
import { fromEntriesOfEach, generalLedger, type LedgerSection } from './general-ledger';
import { type Days, FIRST_DAY, periodOf } from './period';

/** Amounts and balances are debits less credits. */
interface Row {
  section: LedgerSection;
  kind: 'opening' | 'entry' | 'revaluation' | 'rounding' | 'closing';
  on?: Day;
  transaction?: LedgerTransaction;
  subAccountCode?: string;
  amount?: bigint;
  balance: bigint;
  rate?: Decimal;
  convertedAmount?: bigint;
  convertedBalance?: bigint;
}

const PAGE_ENTRIES = 1_000;

const COLUMNS: Columns<Row> = {
  account_number: ({ section }) => section.account.number,
  account_code: ({ section }) => section.account.code,
  account_name: ({ section }) => section.account.name,
  row: ({ kind }) => kind,
  effective_on: ({ on }) => on,
  sequence: ({ transaction }) => transaction?.sequence.toString(),
  transaction_id: ({ transaction }) => transaction?.id,
  description: ({ transaction }) => transaction?.description,
  currency: ({ section }) => section.currency,
  debit: ({ section, amount = 0n }) => ifAboveZero(amount, section),
  credit: ({ section, amount = 0n }) => ifAboveZero(-amount, section),
  balance: ({ section, balance }) => money(balance, section.currency),
  rate: ({ rate }) => rate && { amount: rate },
  converted_currency: ({ section }) => section.converted?.currency,
  converted_debit: ({ section, convertedAmount = 0n }) => ifAboveZero(convertedAmount, section.converted),
  converted_credit: ({ section, convertedAmount = 0n }) => ifAboveZero(-convertedAmount, section.converted),
  converted_balance: ({ section: { converted }, convertedBalance = 0n }) =>
    converted && money(convertedBalance, converted.currency),
  sub_account_code: ({ subAccountCode }) => subAccountCode,
};

export const GENERAL_LEDGER_CSV: Export = {
  name: 'general-ledger.csv',
  mediaType: 'text/csv',
  entity: LedgerTransaction,
  noun: 'entries',

  async write(extract, style, start): Promise<Chunks> {
    const days = periodOf(extract);
    const sections = await generalLedger(start, (await start.getOwn(Tenant)).currency, days);
    const rates = await loadNeededRates(start, sections.filter(needsRates), days);
    return csv(style, COLUMNS, allRows(extract, sections, rates, await closingLines(start, days)));
  },
};

function ifAboveZero(amount: bigint, of: { currency: Currency } | null): CsvCell {
  return of && amount > 0n ? money(amount, of.currency) : null;
}

function needsRates({ currency, converted }: LedgerSection): boolean {
  return converted !== null && converted.currency !== currency;
}

const DAYS_POSTED = `SELECT DISTINCT day FROM ${fromEntriesOfEach('DISTINCT effective_on AS day')} AS posted ORDER BY day`;

/** It refuses for a missing one now, while an error can still be answered. A credit note may need one from long ago. */
async function loadNeededRates(start: Transaction, sections: LedgerSection[], { from, through }: Days): Promise<Rates> {
  const currencies = [...new Set(pluck(sections, 'currency'))];
  const rates = await loadRatesBetween(start, currencies, FIRST_DAY, through);
  for (const currency of currencies) {
    const codes = sections.flatMap((section) => (section.currency === currency ? section.account.code : []));
    const days = await queryWithGenericPlan<{ day: Day }>(start, DAYS_POSTED, [
      start.tenantId,
      codes,
      currency,
      from,
      through,
    ]);
    for (const { day } of days) rates.require(currency, day);
  }
  return rates;
}

async function* allRows(
  extract: Extract,
  sections: LedgerSection[],
  rates: Rates,
  closed: ClosingLine[],
): AsyncGenerator<Row[]> {
  const { through } = periodOf(extract);
  for (const section of sections) {
    const { currency, converted } = section;
    const translate = converted && rates.into(converted.currency);
    let [balance, convertedBalance] = [section.opening, converted?.opening ?? 0n];
    yield [{ section, kind: 'opening', on: extract.options.from, balance, convertedBalance }];

    for await (const page of entriesOf(extract, section)) {
      yield page.map(({ entry: { amount, effectiveOn, accountCode, parentCode }, transaction, rateDay }) => {
        const convertedAmount = translate?.(amount, currency, rateDay) ?? 0n;
        balance += amount;
        convertedBalance += convertedAmount;
        const rate = needsRates(section) ? rates.require(currency, rateDay) : undefined;
        return {
          section,
          kind: 'entry',
          on: effectiveOn,
          transaction,
          subAccountCode: parentCode === null ? undefined : accountCode,
          amount,
          balance,
          rate,
          convertedAmount,
          convertedBalance,
        };
      });
    }

    // Reports take an asset or a liability at the last day's rate, and a closing entry at the rates of what it
    // closes. They round the rest once for each day.
    const closing = { section, on: through, balance: section.closing, convertedBalance: converted?.closing };
    const rest = (converted?.closing ?? 0n) - convertedBalance;
    const isRevalued = rateKindOf(section.account) === 'REPORT_DAY';
    const rate = isRevalued ? rates.find(currency, through)?.rate : undefined;
    const wasClosed = closed.some((line) => line.accountCode === section.account.code && line.currency === currency);
    const kind = isRevalued || wasClosed ? 'revaluation' : 'rounding';
    if (rest !== 0n) yield [{ ...closing, kind, rate, convertedAmount: rest }];
    yield [{ ...closing, kind: 'closing' }];
  }
}

/** Pages in the order of a statement. */
async function* entriesOf(
  extract: Extract,
  section: LedgerSection,
): AsyncGenerator<{ entry: LedgerEntry; transaction: LedgerTransaction; rateDay: Day }[]> {
  const period = { currency: section.currency, ...periodOf(extract) };
  const range = { isBackwards: false, lastSequence: extract.lastSequence, limit: PAGE_ENTRIES + 1 };
  let next: LedgerEntry | undefined;
  do {
    const start = next && [next.effectiveOn, next.transactionSequence, next.line].map(String);
    const page = await extract.read(async (reading) => {
      const entries = await entriesByDate(reading, section.account, period, { ...range, start });
      [next] = entries.splice(PAGE_ENTRIES);
      const [transactions, rateDays] = await Promise.all([
        reading.findEach(LedgerTransaction, 'sequence', pluck(entries, 'transactionSequence')),
        needsRates(section) ? rateDaysOf(reading, entries) : pluck(entries, 'effectiveOn'),
      ]);
      return entries.map((entry, index) => ({
        entry,
        transaction: present(transactions.get(entry.transactionSequence)),
        rateDay: present(rateDays[index]),
      }));
    });
    yield extract.counted(page);
  } while (next);
}

import type { Transaction } from '../../platform/database/transaction';
import type { Chunks, Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { pluck, present } from '../../platform/values/collections';
import { type Currency, decimalsOf } from '../../platform/values/currency';
import { addDays } from '../../platform/values/dates';
import { formatAmount } from '../../platform/values/money';
import { Tenant } from '../../platform/writer/tenant.entity';
import type { ExchangeRate } from '../currencies/exchange-rate.entity';
import { findRatesFor } from '../currencies/load-rates';
import type { Account } from '../ledger/account.entity';
import { netDebitsOf } from '../ledger/balances';
import { accountPages, lastAccountId } from '../ledger/export-accounts';
import { JOURNAL_CSV, postings } from '../ledger/export-journal';
import { topLevelAccounts } from '../ledger/top-level';
import { closingLines } from '../ledger/closing-entries';
import { currenciesInUse } from '../ledger/currencies-in-use';
import { referenceTags } from './hledger-tags';
import { hledgerNames, type NameOf } from './hledger-accounts';
import { FIRST_DAY, periodOf } from './period';

export const JOURNAL_HLEDGER: Export = {
  ...JOURNAL_CSV,
  name: 'journal.hledger',
  mediaType: 'text/plain',
  write: async (extract, _style, start) => write(extract, await readHeading(extract, start)),
};

/** Without the balances before its first day, a period's journal would give a wrong balance sheet. */
export const ARCHIVED_HLEDGER: Export = {
  ...JOURNAL_HLEDGER,
  async write(extract, _style, start) {
    const heading = await readHeading(extract, start);
    return write(extract, heading, await openingBalances(extract, start, heading));
  },
};

interface Heading {
  accounts: Account[];
  nameOf: NameOf;
  lastId: string;
  tenantCurrency: Currency;
  currencies: Currency[];
  rates: ExchangeRate[];
  /** The sequences of closing entries and their reversals. */
  closing: Set<bigint>;
}

async function readHeading(extract: Extract, start: Transaction): Promise<Heading> {
  const tenantCurrency = (await start.getOwn(Tenant)).currency;
  const [accounts, currencies] = await Promise.all([topLevelAccounts(start), currenciesInUse(start, tenantCurrency)]);
  const rates = await findRatesFor(
    start,
    currencies.map((currency) => ({ currency, ...periodOf(extract) })),
  );
  const closing = new Set(pluck(await closingLines(start, {}), 'transactionSequence'));
  return {
    accounts,
    nameOf: hledgerNames(accounts),
    lastId: await lastAccountId(start),
    tenantCurrency,
    currencies,
    rates,
    closing,
  };
}

/** As an entry of the day before. A parent has its sub-accounts' total, as in the general ledger. */
async function openingBalances(
  { options: { from } }: Extract,
  start: Transaction,
  { accounts, currencies, nameOf }: Heading,
): Promise<string[]> {
  if (!from || from <= FIRST_DAY) return [];
  const [day, codes] = [addDays(from, -1), pluck(accounts, 'code')];
  const lines: string[] = [];
  for (const currency of currencies) {
    (await netDebitsOf(start, codes, currency, day)).forEach((amount, index) => {
      if (amount !== 0n) lines.push(postingLine(nameOf(present(codes[index]), null), amount, currency));
    });
  }
  return lines.length > 0 ? [`${day} Opening balances  ; opening:`, ...lines] : [];
}

async function* write(
  extract: Extract,
  { nameOf, lastId, tenantCurrency, currencies, rates, closing }: Heading,
  opening: string[] = [],
): Chunks {
  // Without the mark, the point in 1.000 KWD could be read as grouping thousands.
  yield 'decimal-mark .\n\n';
  for await (const page of accountPages(extract, lastId))
    yield page.map((account) => declaration(account, nameOf)).join('');
  yield paragraph(currencies.map((currency) => `commodity 1.${'0'.repeat(decimalsOf(currency))} ${currency}`));
  // As they are stored, since an inverse would be rounded. hledger inverts a price by itself.
  yield paragraph(rates.map(({ on, rate, currency }) => `P ${on} ${tenantCurrency} ${rate} ${currency}`));
  yield paragraph(opening);

  for await (const page of postings(extract)) {
    const paragraphs = page.map(({ transaction, entries }) =>
      paragraph([
        // After a code in brackets, a description's own leading *, ! or ( is only text.
        `${transaction.effectiveOn} (${transaction.id}) ${onOneLine(transaction.description)}` +
          (closing.has(transaction.sequence) ? '  ; closing:' : ''),
        ...referenceTags(transaction),
        ...entries.map(({ accountCode, parentCode, amount, currency }) =>
          postingLine(nameOf(accountCode, parentCode), amount, currency),
        ),
      ]),
    );
    yield paragraphs.join('');
  }
}

function postingLine(account: string, amount: bigint, currency: Currency): string {
  return `    ${account}  ${formatAmount(amount, currency)} ${currency}`;
}

function paragraph(lines: string[]): string {
  return lines.length > 0 ? `\n${lines.join('\n')}\n` : '';
}

function declaration({ code, parentCode, number }: Account, nameOf: NameOf): string {
  return `account ${nameOf(code, parentCode)}${number === null ? '' : `  ; number: ${number}`}\n`;
}

/** A journal has no escapes: a line break would start a posting, and a semicolon a comment. */
function onOneLine(description: string): string {
  return description.replaceAll(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replaceAll(';', ',');
}

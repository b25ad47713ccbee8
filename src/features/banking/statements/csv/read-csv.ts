import { BadInputError } from '../../../../platform/values/errors';
import { RowError } from '../../../spreadsheets/row';
import { openSheet, type Sheet } from '../../../spreadsheets/sheet';
import type { Reading } from '../reading';
import { type AccountRows, assemble, withoutBalances } from './assemble';
import { classify, classifyAboveHeader } from './classify';
import { Collector } from './collector';
import type { BankField } from './fields';
import { BANK_TABLE } from './table';

/** After these, the layout is surely wrong, and reading on would only take time. */
const MAX_BAD_ROWS = 200;

export async function readCsv(text: string, reading: Reading): Promise<void> {
  const { layout, remembered } = reading.choices;
  const sheet = await openSheet(text, BANK_TABLE, layout ?? {}, remembered);
  const { preview, toRemember } = sheet;
  if (!layout && preview.headings.length < 2) {
    throw new BadInputError('This is not a bank statement in a format that can be read: camt, MT940, OFX, QFX or CSV.');
  }
  if (layout && reading.csv && reading.csv.toRemember.shape !== toRemember.shape) {
    throw new BadInputError(
      'It is laid out unlike the file before it, so one layout cannot fit both. Import each by itself.',
    );
  }
  if (!reading.csv || reading.problems.length === 0) reading.csv = { sheet: preview, toRemember };
  for (const { message, about } of preview.questions) reading.report(message, ['layout', about]);
  if (preview.questions.length === 0) await readRows(sheet, reading);
}

async function readRows(sheet: Sheet<BankField>, reading: Reading): Promise<void> {
  const collector = new Collector(sheet, reading);
  let badRows = 0;
  function attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      badRows++;
      reading.report(error.message);
    }
  }

  for (const row of sheet.above) attempt(() => collector.take(row, classifyAboveHeader(row)));
  for await (const row of sheet.rows()) {
    attempt(() => collector.take(row, classify(row, collector)));
    if (badRows > MAX_BAD_ROWS) break;
    await reading.pause();
  }
  attempt(() => collector.amounts.checkSigns());

  const accounts = collector.accounts();
  // Of several accounts, nothing tells whose they are.
  const stated = accounts.length === 1 ? collector.balances : [];
  for (const rows of accounts) {
    reading.statements.push(badRows > 0 ? withoutBalances(rows) : assemble(rows, stated, reading));
    await reading.pause();
  }
  reportMixedCurrencies(accounts, reading);
}

/** Only a running balance for each shows that they are separate accounts, and not one card's purchases abroad. */
function reportMixedCurrencies(accounts: AccountRows[], reading: Reading): void {
  const [first] = accounts;
  const other = accounts.find(
    ({ accountNumber, currency }) => accountNumber === first?.accountNumber && currency !== first.currency,
  );
  const [entry] = other?.entries ?? [];
  if (!first || !other || !entry || entry.balance !== undefined) return;
  reading.report(
    `Line ${entry.lineNumber} is in ${other.currency}, but earlier ones are in ${first.currency}. Export each currency by itself. If all amounts are in the account's currency, leave the column of currencies out.`,
    ['uploadId'],
    'CURRENCY_MISMATCH',
  );
}

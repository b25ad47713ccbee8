// ISO 20022's account report (camt.052), statement (camt.053) and notification (camt.054), in any version.
import { getOrCreate } from '../../../../platform/values/collections';
import { type Currency, parseCurrency } from '../../../../platform/values/currency';
import { BadInputError } from '../../../../platform/values/errors';
import type { Reading } from '../reading';
import type { StatementBalance, StatementFormat, StatementLine } from '../statement';
import { type Details, isBooked, readDetails, readEntry } from './entry';
import { accountNumberOf, dayOf, isFalse, signedAmountOf } from './values';
import { readXml, type XmlElement } from './xml';

const FORMATS = new Map<string, StatementFormat>([
  ['Rpt', 'CAMT_052'],
  ['Stmt', 'CAMT_053'],
  ['Ntfctn', 'CAMT_054'],
]);
/** ISO 4217's "no currency", for an account that holds several. */
const ANY_CURRENCY = 'XXX';

type Balance = StatementBalance & { currency: Currency };
type LinesByCurrency = Map<Currency, StatementLine[]>;

export async function readCamt(text: string, reading: Reading): Promise<void> {
  let lines: LinesByCurrency = new Map();
  let details: Details[] = [];
  let ownAccount: string | undefined;
  let statements = 0;

  function takeEntry(entry: XmlElement): void {
    if (isBooked(entry)) {
      const { line, currency } = readEntry(entry, details);
      getOrCreate(lines, currency, () => []).push(line);
    } else reading.pending++;
  }

  await readXml(text.trimStart(), reading, (element, parents) => {
    // Some banks put an envelope around the document.
    const depth = parents.findIndex(({ name }) => name.startsWith('BkToCstmr'));
    const [message, statement, entry] = depth < 0 ? [] : parents.slice(depth);
    if (!message) return true;
    const format = FORMATS.get(element.name);

    if (statement && entry && element.name === 'TxDtls') {
      // A single payment is counted as its entry.
      if (details.length > 0) reading.countLine();
      ownAccount ??= accountNumberOf(statement.first('Acct')) ?? '';
      details.push(readDetails(element, entry, ownAccount));
    } else if (statement && !entry && element.name === 'Ntry') {
      reading.countLine();
      reading.attempt(element.line, () => takeEntry(element));
      details = [];
    } else if (!statement && format) {
      reading.countStatement();
      reading.attempt(element.line, () => addStatement(element, message, format, lines, reading));
      lines = new Map();
      ownAccount = undefined;
      statements++;
    } else return false;
    return true;
  });
  if (statements === 0) throw new BadInputError('This XML is not a bank statement: camt.052, .053, .054 or OFX.');
}

function addStatement(
  element: XmlElement,
  message: XmlElement,
  format: StatementFormat,
  lines: LinesByCurrency,
  reading: Reading,
): void {
  const { opening, closing } = balancesOf(element, format);
  const code = element.value('Acct', 'Ccy') ?? ANY_CURRENCY;
  const stated = [code === ANY_CURRENCY ? undefined : parseCurrency(code), opening?.currency, closing?.currency];
  const currencies = new Set([...stated.filter((currency) => currency !== undefined), ...lines.keys()]);
  const pagination = element.first(`${element.name}Pgntn`) ?? message.first('GrpHdr', 'MsgPgntn');

  for (const currency of lines.size > 0 ? lines.keys() : [...currencies].slice(0, 1)) {
    const inCurrency = (balance: Balance | null): StatementBalance | null =>
      balance?.currency === currency ? { day: balance.day, amount: balance.amount } : null;
    reading.statements.push({
      format,
      accountNumber: accountNumberOf(element.first('Acct')),
      currency,
      opening: inCurrency(opening),
      closing: inCurrency(closing),
      lines: lines.get(currency) ?? [],
      hasNextPage: isFalse(pagination?.value('LastPgInd')),
      page: Number(pagination?.value('PgNb')) || undefined,
    });
  }
  if (currencies.size > 1 && stated.some(Boolean)) {
    const cause = `The statement's account, balances and lines are not in one currency: ${[...currencies].join(', ')}.`;
    reading.report(`Line ${element.line}: ${cause}`, ['uploadId'], 'CURRENCY_MISMATCH');
  }
}

function balancesOf(statement: XmlElement, format: StatementFormat): Record<'opening' | 'closing', Balance | null> {
  const ofType = (code: string): XmlElement[] =>
    statement.all('Bal').filter((each) => (each.value('Tp', 'CdOrPrtry', 'Cd') ?? each.value('Tp', 'Cd')) === code);
  // Interim balances stand between a statement's pages. A report's need not follow from the entries that it lists.
  const interim = format === 'CAMT_053' ? ofType('ITBD') : [];
  const stated = ofType('CLBD').at(-1);
  const opening =
    ofType('OPBD')[0] ?? ofType('PRCD')[0] ?? (stated || interim.length > 1 ? interim.shift() : undefined);
  return { opening: readBalance(opening), closing: readBalance(stated ?? interim.at(-1)) };
}

function readBalance(balance: XmlElement | undefined): Balance | null {
  if (!balance) return null;
  const day = dayOf(balance, 'Dt');
  if (!day) throw new BadInputError('A balance has no date (Dt).');
  return { day, ...signedAmountOf(balance) };
}

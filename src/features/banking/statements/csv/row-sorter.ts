import { getOrCreate } from '../../../../platform/values/collections';
import type { Currency } from '../../../../platform/values/currency';
import { abs, sum } from '../../../../platform/values/decimal';
import { currenciesMarked } from '../../../spreadsheets/currency-marks';
import { isDay } from '../../../spreadsheets/days';
import { SEPARATORS } from '../../../spreadsheets/layout';
import { type Cell, type Row, RowError } from '../../../spreadsheets/row';
import type { Sheet } from '../../../spreadsheets/sheet';
import type { Reading } from '../reading';
import { Amounts, firstAmountCell, moneyCell } from './amounts';
import type { AccountRows, StatedBalance } from './assemble';
import type { BankField } from './fields';
import { identifier, lineOf } from './line';
import { balanceLabelOf, hasSwallowedLine, isHeader, looksLikeLine, readTitles, soleNumberIn } from './other-rows';
import {
  type BalanceLabel,
  balanceNamed,
  isMarkedPending,
  isSummary,
  sideNamed,
  startsPendingSection,
  statusNamed,
} from './vocabulary';

type BankRow = Row<BankField>;

/** Takes each row as a line, a pending line, a balance, a total or a title. One that holds money and is none of these throws. */
export class RowSorter {
  readonly amounts: Amounts;
  private readonly byAccount = new Map<string, AccountRows>();
  private readonly titles: ReturnType<typeof readTitles>;
  private readonly looseBalances: [BankRow, BalanceLabel][] = [];
  private isInPendingSection = false;

  constructor(
    private readonly sheet: Sheet<BankField>,
    private readonly reading: Reading,
  ) {
    this.amounts = new Amounts((field) => sheet.columnsOf(field).length > 0);
    this.titles = readTitles(sheet.above);
  }

  takeTitle(row: BankRow): void {
    const label = balanceLabelOf(row);
    if (label) this.keepLoose(row, label);
    else if (isDay(row.text('bookedOn')) && looksLikeLine(row) && firstAmountCell(row)) {
      throw new RowError(
        row.line,
        'It looks like a line, but stands above the headings. Move it below them, or delete it.',
      );
    } else this.noteSection(row);
  }

  take(row: BankRow): void {
    const date = row.cell('bookedOn');
    const amount = firstAmountCell(row);
    if (!date?.isDay()) return this.takeUndated(row, date, amount);

    row.checkWidth();
    if (hasSwallowedLine(row, SEPARATORS[this.sheet.preview.layout.separator])) {
      throw new RowError(
        row.line,
        'One of its cells holds the next row. Look for a quotation mark that is not closed.',
      );
    }
    const label = balanceLabelOf(row);
    if (label && !hasOtherParty(row)) return this.takeBalance(row, label, date);
    if (this.isPending(row)) return void this.reading.pending++;
    if (amount) return this.takeLine(row, date, amount);
    // A notice. The running balance shows whether money moved.
    if (!moneyCell(row, 'balance')) throw new RowError(row.line, 'It has a date, but no amount.');
  }

  /** Call it after the last row. */
  placeBalances(): void {
    const [only, ...others] = this.accounts();
    if (!only || others.length > 0) return;
    for (const [row, label] of this.looseBalances) only.balances.push(...looseBalance(row, label, only.currency));
    only.balances.sort((one, other) => one.lineNumber - other.lineNumber);
  }

  accounts(): AccountRows[] {
    const currency = this.titles.currency ?? this.reading.choices.currency;
    if (this.byAccount.size === 0 && currency) this.accountOf(null, currency);
    return [...this.byAccount.values()];
  }

  private takeLine(row: BankRow, date: Cell, amount: Cell): void {
    const account = this.accountFor(row, amount);
    const { currency } = account;
    const line = lineOf(row, this.amounts.of(row, currency), date, currency);
    const balance = moneyCell(row, 'balance')?.amount(currency);
    this.reading.countLine();
    account.entries.push({ lineNumber: row.line, line, balance });
  }

  private takeBalance(row: BankRow, label: BalanceLabel, date: Cell): void {
    const balance = moneyCell(row, 'balance');
    const cell = balance ?? firstAmountCell(row);
    if (!cell) return this.keepLoose(row, label);
    const { currency, balances } = this.accountFor(row, cell);
    const amount = balance?.amount(currency) ?? signedBalance(row, cell, currency);
    this.reading.countLine();
    balances.push({ label, lineNumber: row.line, day: date.day(), amount, isLikeLine: !balance });
  }

  private takeUndated(row: BankRow, date: Cell | undefined, amount: Cell | undefined): void {
    const label = balanceLabelOf(row);
    if (label) return this.keepLoose(row, label);
    if (isHeader(row))
      throw new RowError(row.line, 'It starts a table with other columns. Save each table as a file of its own.');
    const hasMoney = amount !== undefined && /\d/.test(amount.text);
    const hasOtherDate = row.texts.some(isDay);
    // Such as "Total" where the date would be. A firm of that name would have a date.
    if (date ? isSummary(date.text) : !hasOtherDate && row.texts.some(isSummary)) return;
    if (!hasMoney) {
      if (!looksLikeLine(row)) return this.noteSection(row);
      throw new RowError(row.line, 'It looks like a line, but its cells are not in the columns of the others.');
    }
    const awaitsDate = date ? statusNamed(date.text) === 'unbooked' : this.hasOnlyOtherDates(row);
    if (awaitsDate || this.isPending(row)) return void this.reading.pending++;
    if (date) date.day();
    if (!this.isBareTotal(row, amount)) throw new RowError(row.line, 'It has an amount, but no date.');
  }

  private isPending(row: BankRow): boolean {
    const status = row.cell('status');
    const named =
      status &&
      (statusNamed(status.text) ??
        status.refuse('means neither booked nor pending. If the column says something else, leave it out'));
    if (named) return named === 'unbooked';
    return this.isInPendingSection || row.cells('text').some(({ text }) => isMarkedPending(text));
  }

  /** It has the day of the purchase, say, but not yet that of its booking. */
  private hasOnlyOtherDates(row: BankRow): boolean {
    return (
      !row.text('status') &&
      this.sheet.columns.some(({ kind, number }) => kind === 'date' && isDay(row.texts[number - 1] ?? ''))
    );
  }

  /** The sums that someone has put under the columns, with no word beside them. */
  private isBareTotal(row: BankRow, amount: Cell): boolean {
    if (row.texts.some((text) => /\p{L}{4}/u.test(text))) return false;
    const { currency, entries } = this.accountFor(row, amount);
    const under = (field: BankField): bigint => moneyCell(row, field)?.amount(currency) ?? 0n;
    const total = under('amount') + under('credit') - abs(under('debit'));
    return total === sum(entries, ({ line }) => line.amount);
  }

  private noteSection({ texts }: BankRow): void {
    const [title, ...others] = texts.filter(Boolean);
    if (title && others.length === 0) this.isInPendingSection = startsPendingSection(title);
  }

  /** It is read once the file's currency is known. */
  private keepLoose(row: BankRow, label: BalanceLabel): void {
    this.reading.countLine();
    if (label !== 'interim') this.looseBalances.push([row, label]);
  }

  private accountFor(row: BankRow, amount: Cell): AccountRows {
    const column = row.cell('currency');
    // Beside "Amount (EUR)", a column of currencies is about what was sent.
    const named =
      amount.currencies() ?? (column && (currenciesMarked(column.text) ?? column.refuse('is not a currency')));
    const coded = named?.length === 1 ? named : column && currenciesMarked(column.text);
    const currency =
      (coded?.length === 1 ? coded[0] : undefined) ?? this.titles.currency ?? this.reading.chosenCurrency();
    if (named?.includes(currency) === false) amount.refuse(`is not in ${currency}`);
    return this.accountOf(identifier(row.text('account')), currency);
  }

  private accountOf(number: string | null, currency: Currency): AccountRows {
    const accountNumber = number ?? this.titles.accountNumber ?? null;
    return getOrCreate(this.byAccount, `${currency} ${accountNumber ?? ''}`, () => {
      this.reading.countStatement();
      return { accountNumber, currency, entries: [], balances: [] };
    });
  }
}

/** Then "Closing balance" is what a payer wrote. */
function hasOtherParty(row: BankRow): boolean {
  const parties = (['counterparty', 'payer', 'payee'] as const).map((field) => row.text(field));
  return parties.some((party) => party !== '' && !balanceNamed(party));
}

function signedBalance(row: BankRow, cell: Cell, currency: Currency): bigint {
  const amount = cell.amount(currency);
  const isDebit =
    cell.column.field === 'debit' ||
    sideNamed(row.texts[cell.column.number] ?? '') === 'debit' ||
    sideNamed(row.text('direction')) === 'debit';
  return isDebit ? -abs(amount) : amount;
}

function looseBalance(row: BankRow, label: BalanceLabel, currency: Currency): StatedBalance[] {
  const cell = soleNumberIn(row);
  if (!cell) return [];
  return [
    { label, lineNumber: row.line, day: undefined, amount: signedBalance(row, cell, currency), isLikeLine: false },
  ];
}

import { getOrCreate } from '../../../../platform/values/collections';
import type { Currency } from '../../../../platform/values/currency';
import { abs } from '../../../../platform/values/decimal';
import { currenciesMarked } from '../../../spreadsheets/currency-marks';
import type { Cell } from '../../../spreadsheets/row';
import type { Sheet } from '../../../spreadsheets/sheet';
import type { Reading } from '../reading';
import { Amounts, moneyCell } from './amounts';
import type { AccountRows } from './assemble';
import type { RowKind, Surroundings } from './classify';
import type { BankField, BankRow } from './fields';
import { identifier, lineOf } from './line';
import { readTitles } from './other-rows';
import type { Entry } from './running-balance';
import { type StatedBalance, statedBalance } from './stated-balances';
import { startsPendingSection } from './vocabulary';

/** Gathers a file's rows by their account and currency. */
export class Collector implements Surroundings {
  readonly amounts = new Amounts();
  readonly balances: StatedBalance[] = [];
  isInPendingSection = false;
  private readonly byAccount = new Map<string, AccountRows>();
  private readonly titles: ReturnType<typeof readTitles>;
  private latest: AccountRows | undefined;

  constructor(
    readonly sheet: Sheet<BankField>,
    private readonly reading: Reading,
  ) {
    this.titles = readTitles(sheet.above);
  }

  take(row: BankRow, kind: RowKind): void {
    if ('money' in kind) this.takeEntry(row, kind.is, kind.date, kind.money);
    if (kind.is === 'pending') this.reading.pending++;
    if (kind.is === 'balance' && (kind.label === 'opening' || kind.label === 'closing')) {
      const balance = statedBalance(row, kind.label, kind.date);
      this.reading.countLine();
      if (balance) this.balances.push(balance);
    }
    if (kind.is === 'title') {
      const [title, ...others] = row.texts.filter(Boolean);
      if (title && others.length === 0) this.isInPendingSection = startsPendingSection(title);
    }
  }

  sumsUpLines(row: BankRow, fewestLines: number): boolean {
    if (!this.latest || this.latest.entries.length < fewestLines) return false;
    const { currency, total } = this.latest;
    const under = (field: BankField): bigint => moneyCell(row, field)?.amount(currency) ?? 0n;
    return under('amount') + under('credit') - abs(under('debit')) === total;
  }

  /** A file with no lines is one account's too. */
  accounts(): AccountRows[] {
    const currency = this.titles.currency ?? this.reading.choices.currency;
    if (this.byAccount.size === 0 && currency) this.accountOf(null, currency);
    return [...this.byAccount.values()];
  }

  private takeEntry(row: BankRow, kind: Entry['kind'], date: Cell, money: Cell): void {
    const currency = this.currencyOf(row, money);
    const line = lineOf(row, kind === 'line' ? this.amounts.of(row, currency) : 0n, date, currency);
    const balance = moneyCell(row, 'balance')?.amount(currency);
    this.reading.countLine();
    this.latest = this.accountOf(identifier(row.text('account')), currency);
    this.latest.entries.push({ kind, lineNumber: row.line, line, balance });
    this.latest.total += line.amount;
  }

  private currencyOf(row: BankRow, money: Cell): Currency {
    // Beside "Amount (EUR)", a column of currencies is about what was sent.
    const [marked, ...alsoMarked] = money.currencies() ?? [];
    if (marked && alsoMarked.length === 0) return marked;

    const cell = row.cell('currency');
    const named = cell && (currenciesMarked(cell.text) ?? cell.refuse('is not a currency'));
    const currency = (named?.length === 1 ? named[0] : this.titles.currency) ?? this.reading.chosenCurrency();
    if (named?.includes(currency) === false) cell?.refuse(`is not ${currency}`);
    return currency;
  }

  private accountOf(number: string | null, currency: Currency): AccountRows {
    const accountNumber = number ?? this.titles.accountNumber ?? null;
    return getOrCreate(this.byAccount, `${currency} ${accountNumber ?? ''}`, () => {
      this.reading.countStatement();
      return { accountNumber, currency, entries: [], total: 0n };
    });
  }
}

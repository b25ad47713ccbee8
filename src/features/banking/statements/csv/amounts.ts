import type { Currency } from '../../../../platform/values/currency';
import { abs } from '../../../../platform/values/decimal';
import type { Side } from '../../../spreadsheets/numbers';
import { type Cell, RowError } from '../../../spreadsheets/row';
import type { BankField, BankRow } from './fields';
import { sideNamed } from './vocabulary';

/** What a table shows for no amount. */
const DASHES = /^[\p{Sc} ]*[-–—]+[\p{Sc} ]*$/u;

export function moneyCell(row: BankRow, field: BankField): Cell | undefined {
  const cell = row.cell(field);
  return cell && !DASHES.test(cell.text) ? cell : undefined;
}

export function firstAmountCell(row: BankRow): Cell | undefined {
  return moneyCell(row, 'amount') ?? moneyCell(row, 'debit') ?? moneyCell(row, 'credit');
}

/**
 * Gives rows their signed amounts. Where a column or a word tells the direction, some banks write a minus as well and
 * some do not. A file that does both is refused, as the odd ones may be reversals.
 */
export class Amounts {
  private readonly firstWith: Record<Side, { plus?: Cell; minus?: Cell }> = { debit: {}, credit: {} };

  of(row: BankRow, currency: Currency): bigint {
    const amount = moneyCell(row, 'amount');
    if (amount) return row.has('direction') ? this.directed(amount, row, currency) : amount.amount(currency);
    // A card's statement may have one column, in which money in is negative.
    if (!row.has('credit')) return -(moneyCell(row, 'debit')?.amount(currency) ?? 0n);
    if (!row.has('debit')) return moneyCell(row, 'credit')?.amount(currency) ?? 0n;

    const debit = this.onSide('debit', moneyCell(row, 'debit'), currency);
    const credit = this.onSide('credit', moneyCell(row, 'credit'), currency);
    if (debit !== 0n && credit !== 0n) throw new RowError(row.line, 'It has both money in and money out.');
    return debit + credit;
  }

  /** Call it after the last row. */
  checkSigns(): void {
    const { debit, credit } = this.firstWith;
    if (debit.plus && debit.minus) {
      debit.minus.refuse(
        `is money out with a minus, but on line ${debit.plus.line} it has none, so one may be a reversal. Move that one to money in`,
      );
    }
    if (credit.minus && (credit.plus || !debit.plus)) {
      credit.minus.refuse('is money in with a minus, so it may be a reversal. If it is, move it to money out');
    }
  }

  private directed(amount: Cell, row: BankRow, currency: Currency): bigint {
    const side = sideNamed(row.text('direction'));
    if (side) return this.onSide(side, amount, currency);
    const value = amount.amount(currency);
    if (value <= 0n) return value;
    const direction = row.cell('direction');
    return (direction ?? amount).refuse(direction ? 'is neither debit nor credit' : 'is not marked as debit or credit');
  }

  private onSide(side: Side, cell: Cell | undefined, currency: Currency): bigint {
    const value = cell?.amount(currency) ?? 0n;
    if (value !== 0n) this.firstWith[side][value < 0n ? 'minus' : 'plus'] ??= cell;
    return side === 'debit' ? -abs(value) : abs(value);
  }
}

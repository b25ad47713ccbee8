// The rows of a bank's file that are no lines: titles, totals and balances.
import { type Currency, CURRENCIES } from '../../../../platform/values/currency';
import { isDay } from '../../../spreadsheets/days';
import { countFieldsNamed, matchHeading } from '../../../spreadsheets/headings';
import { readNumber } from '../../../spreadsheets/numbers';
import type { BankRow } from './fields';
import { BANK_TABLE } from './table';
import { type BalanceLabel, balanceNamed } from './vocabulary';

const IBAN = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g;
const DAY_IN_TEXT = /\d{1,4}[./-]\d\d?[./-]\d{2,4}/g;
const AMOUNT_IN_TEXT = /\d[.,]\d\d(?!\d)/;
/** So many headings in one row are the header of another table. */
const HEADINGS_OF_A_TABLE = 3;

/** The account and the currency, where the rows above the header name exactly one. */
export function readTitles(rows: readonly BankRow[]): { accountNumber?: string; currency?: Currency } {
  const ibans = rows.flatMap(({ texts }) => texts.flatMap((text) => text.match(IBAN) ?? []));
  const currencies = rows.flatMap(({ texts: [label = '', value = ''] }) => {
    if (matchHeading(BANK_TABLE, label).some(({ field }) => field === 'currency'))
      return CURRENCIES.filter((code) => code === value);
    return (balanceNamed(label) && readNumber(value)?.currencies) || [];
  });
  return { accountNumber: sole(ibans.map((iban) => iban.replaceAll(' ', ''))), currency: sole(currencies) };
}

export function balanceLabelOf({ texts }: BankRow): BalanceLabel | undefined {
  for (const text of texts) {
    const label = balanceNamed(text);
    if (label) return label;
  }
  return undefined;
}

/** It starts with a day and has an amount, wherever the separators have put them. */
export function looksLikeLine({ texts }: BankRow): boolean {
  const whole = texts.join(' ');
  const hasDay = texts.some(isDay) || whole.search(DAY_IN_TEXT) === 0;
  return hasDay && AMOUNT_IN_TEXT.test(whole.replace(DAY_IN_TEXT, ''));
}

export function isHeader({ texts }: BankRow): boolean {
  return countFieldsNamed(BANK_TABLE, texts) >= HEADINGS_OF_A_TABLE;
}

/** A quotation mark that is not closed takes the next row into a cell, up to another such mark. */
export function hasSwallowedLine({ texts }: BankRow, separator: string): boolean {
  return texts.some((text) => {
    const cells = text.includes('\n') ? text.split(/\n/).flatMap((line) => line.split(separator)) : [];
    return cells.length > texts.length && cells.some(isDay) && AMOUNT_IN_TEXT.test(text.replace(DAY_IN_TEXT, ''));
  });
}

function sole<Value>(values: readonly Value[]): Value | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

import type { Currency } from '../../../platform/values/currency';
import { abs } from '../../../platform/values/decimal';
import { describeMoney } from '../../../platform/values/money';
import { MAX_ACCOUNTS } from '../../ledger/create-account';
import { readNumber } from '../../spreadsheets/numbers';
import type { Row } from '../../spreadsheets/row';
import { amountCell, identifierIn, isCreditSide, statedCurrency } from '../cells';
import { badRow, type Importer, skipped } from '../importer';
import { beginsAsTotal } from '../spelling';
import { type BalanceItem, bringBalances } from './bring-balances';
import type { AccountMention } from './chart';
import { BALANCE_TABLE, type BalanceField } from './table';

type BalanceRow = Row<BalanceField>;

const AMOUNT_FIELDS = ['debit', 'credit', 'balance'] as const;
/** "1200 Bank", "1200 · Bank" or "1200 - Bank", and Xero's "Bank (1200)". */
const NUMBER_AND_NAME = [
  /^(?<code>\d[\d.]+)\s+(?:[·:–-]\s*)?(?<name>\p{L}.*)$/su,
  /^(?<name>.+) \((?<code>\d[\w.-]*)\)$/s,
];

export const balanceImporter: Importer<BalanceField, BalanceItem> = {
  table: BALANCE_TABLE,
  isDated: true,
  maxRowsAtOnce: MAX_ACCOUNTS,
  titleOf: (row) => `${row.text('code')} ${row.text('name')}`.trim() || (row.texts.find(Boolean) ?? ''),
  bring: bringBalances,

  reader(sheet, options) {
    const has = (field: BalanceField): boolean => sheet.columnsOf(field).length > 0;
    const hasSides = has('debit') || has('credit');
    return (row) => {
      const amounts = AMOUNT_FIELDS.map((field) => amountCell(row.cell(field)));
      if (isTotal(row, has('code') && has('name'))) return skipped('It is a total.');
      if (!amounts.some(Boolean) && row.texts.filter(Boolean).length === 1) return skipped('It has no balance.');
      row.checkWidth();
      const currency = statedCurrency(row.cell('currency'), amounts) ?? options.currency ?? options.usualCurrency;
      const amount = netDebitIn(row, currency, hasSides);
      if (amount === 0n) return skipped('It has no balance.');
      const isSideStated = hasSides || Boolean(row.cell('side') ?? readNumber(row.text('balance'))?.side);
      return { line: row.line, account: accountIn(row), currency, amount, isSideStated };
    };
  },
};

function isTotal(row: BalanceRow, hasCodeAndName: boolean): boolean {
  const [code, name] = [row.text('code'), row.text('name')];
  const isNumbered = hasCodeAndName && code !== '' && name !== '' && !beginsAsTotal(code);
  return !isNumbered && !row.text('type') && beginsAsTotal(code || name || (row.texts.find(Boolean) ?? ''));
}

function netDebitIn(row: BalanceRow, currency: Currency, hasSides: boolean): bigint {
  const [debit, credit, balance] = AMOUNT_FIELDS.map((field) => amountCell(row.cell(field))?.amount(currency));
  if (hasSides) {
    const net = (debit ?? 0n) - (credit ?? 0n);
    if (balance === undefined || abs(balance) === abs(net)) return net;
    throw badRow(
      `Debit less credit is ${describeMoney(net, currency)}, but the balance is ${describeMoney(balance, currency)}. Leave out the columns that are not the closing balance.`,
      'AMOUNT_MISMATCH',
    );
  }
  return balance && isCreditSide(row.cell('side')) ? -abs(balance) : (balance ?? 0n);
}

function accountIn(row: BalanceRow): AccountMention {
  const [code, name] = [identifierIn(row.cell('code')), row.cell('name')?.text];
  const rest = { number: identifierIn(row.cell('number')), type: row.cell('type')?.text };
  if (code && name) return { code, name, ...rest };
  const whole = code ?? name;
  if (!whole) throw badRow('It names no account.');
  const parts = NUMBER_AND_NAME.map((pattern) => pattern.exec(whole)?.groups).find(Boolean);
  // One column may hold codes, numbers or names.
  return { whole, ...(parts ?? (/^[\d./ -]+$/.test(whole) ? { code: whole } : { name: whole })), ...rest };
}

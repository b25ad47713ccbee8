import type { ReactNode } from 'react';
import type { Named } from '../api/graphql';
import type { Values } from '../commands/command';
import { CURRENCY_OPTIONS, SelectField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormReader } from '../forms/form-reader';
import { NumberField } from '../forms/number-field';
import { RowList } from '../forms/row-list';
import { rowNames, withRows } from '../forms/rows';
import { type Fact, Facts } from '../ui/facts';
import { Section } from '../ui/page';
import { add, formatMoney, isNegative, type Money, subtract, zero } from '../values/money';
import { toTyped } from '../values/typed-number';
import { AccountField } from './account-fields';

const SIDES = [
  ['DEBIT', 'Debit'],
  ['CREDIT', 'Credit'],
] as const;

/** The values with which `EntryRows` starts on an empty debit and credit. */
export function blankEntries(currency: string): Values {
  return withRows(
    { currency },
    'entries',
    SIDES.map(([direction]) => ({ direction })),
  );
}

/** The values with which it starts on these. */
export function valuesOfEntries(entries: Entry[]): Values {
  const [currency = '', ...others] = new Set(entries.map(({ amount }) => amount.currency));
  const rows = entries.map(({ accountCode, direction, amount }) => ({
    accountCode,
    direction,
    currency: amount.currency === currency ? '' : amount.currency,
    amount: toTyped(amount.amount, { currency: amount.currency }),
  }));
  return withRows({ currency, isMixed: others.length > 0 ? 'on' : '' }, 'entries', rows);
}

export function EntryRows(): ReactNode {
  const read = new FormReader(useForm().values);
  const currency = read.text('currency');
  const entries = readEntries(read).filter(({ amount }) => amount.amount !== '');
  return (
    <Section title="Entries">
      <RowList
        name="entries"
        noun="Entry"
        className={hasCurrencies(read) ? 'journal-entry with-currency' : 'journal-entry'}
        minimum={2}
        blankRow={{ direction: 'CREDIT' }}
      >
        {(row) => (
          <>
            <AccountField name={`${row}.accountCode`} label="Account" />
            <SelectField name={`${row}.direction`} label="Side" options={SIDES} />
            {hasCurrencies(read) && (
              <SelectField name={`${row}.currency`} label="In" options={[['', currency], ...CURRENCY_OPTIONS]} />
            )}
            <NumberField name={`${row}.amount`} label="Amount" currency={currencyOf(read, row)} />
          </>
        )}
      </RowList>
      <Facts layout="sums" facts={totalsOf(read, entries)} />
    </Section>
  );
}

type Entry = Named<'LedgerEntryInput'>;

function sumOf(entries: Entry[], side: Named<'Direction'>, currency: string): Money {
  return entries
    .filter(({ direction, amount }) => direction === side && amount.currency === currency)
    .reduce((sum, { amount }) => add(sum, amount), zero(currency));
}

function totalsOf(read: FormReader, entries: Entry[]): Fact[] {
  if (!hasCurrencies(read)) return sums(entries, read.text('currency'));
  return [...new Set(entries.map(({ amount }) => amount.currency))].map((currency) => {
    const [debits, credits] = [sumOf(entries, 'DEBIT', currency), sumOf(entries, 'CREDIT', currency)];
    const bought = subtract(debits, credits);
    if (!read.isChecked('exchange')) return [`Difference in ${currency}`, formatMoney(bought)];
    return isNegative(bought)
      ? [`${currency} sold`, formatMoney(subtract(credits, debits))]
      : [`${currency} bought`, formatMoney(bought)];
  });
}

function sums(entries: Entry[], currency: string): Fact[] {
  const [debits, credits] = [sumOf(entries, 'DEBIT', currency), sumOf(entries, 'CREDIT', currency)];
  return [
    ['Debits', formatMoney(debits)],
    ['Credits', formatMoney(credits)],
    ['Difference', formatMoney(subtract(debits, credits))],
  ];
}

/** Whether each row has a currency of its own. */
function hasCurrencies(read: FormReader): boolean {
  return read.isChecked('exchange') || read.isChecked('isMixed');
}

function currencyOf(read: FormReader, row: string): string {
  return (hasCurrencies(read) ? read.optional(`${row}.currency`) : null) ?? read.text('currency');
}

export function readEntries(read: FormReader): Entry[] {
  return read.filledRows('entries', rowNames(read.values, 'entries'), ['accountCode', 'amount']).map((row) => ({
    accountCode: read.choice(`${row}.accountCode`),
    direction: read.choice(`${row}.direction`) as Named<'Direction'>,
    amount: read.money(`${row}.amount`, currencyOf(read, row)),
  }));
}

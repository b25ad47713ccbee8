import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql, type Named, OutcomeFields } from '../api/graphql';
import { CheckboxField, CURRENCY_OPTIONS, CurrencyField, DateField, SelectField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { useForm } from '../forms/form-context';
import { Fields, Submit } from '../forms/form-parts';
import { FormReader } from '../forms/form-reader';
import { NumberField } from '../forms/number-field';
import { RowList } from '../forms/row-list';
import { rowNames, withRows } from '../forms/rows';
import { useSession } from '../session/session';
import { type Fact, Facts } from '../ui/facts';
import { Page, Section } from '../ui/page';
import { add, formatMoney, type Money, subtract, zero } from '../values/money';
import { AccountField } from './account-fields';

const PostTransaction = graphql(
  `
    mutation PostTransaction($key: String!, $input: PostTransactionInput!) {
      postTransaction(idempotencyKey: $key, input: $input) {
        ...Outcome
        transaction {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

const SIDES = [
  ['DEBIT', 'Debit'],
  ['CREDIT', 'Credit'],
] as const;

export function JournalForm(): ReactNode {
  const { tenant, today } = useSession();
  const navigate = useNavigate();
  return (
    <Page title="New journal entry" parent={['/ledger/journal', 'Journal']}>
      <Form
        id="post-transaction"
        mutation={PostTransaction}
        title="Post a journal entry"
        success="Journal entry posted"
        initial={withRows(
          { currency: tenant.currency, effectiveOn: today },
          'entries',
          SIDES.map(([direction]) => ({ direction })),
        )}
        toInput={(read) => ({
          description: read.text('description'),
          effectiveOn: read.text('effectiveOn'),
          entries: readEntries(read),
          exchange: read.isChecked('exchange') || null,
        })}
        onDone={({ transaction }) => void navigate(`/ledger/journal/${transaction?.id ?? ''}`, { replace: true })}
      >
        <Fields>
          <div className="side-by-side wide-first">
            <TextField name="description" label="Description" />
            <DateField name="effectiveOn" label="Date" />
            <CurrencyField />
          </div>
          <CheckboxField name="exchange" label="It converts one currency into another" />
          <EntryRows />
        </Fields>
        <Submit>Post</Submit>
      </Form>
    </Page>
  );
}

function EntryRows(): ReactNode {
  const read = new FormReader(useForm().values);
  const [currency, isExchange] = [read.text('currency'), read.isChecked('exchange')];
  const entries = readEntries(read).filter(({ amount }) => amount.amount !== '');
  return (
    <Section title="Entries">
      <RowList
        name="entries"
        noun="Entry"
        className={isExchange ? 'journal-entry with-currency' : 'journal-entry'}
        minimum={2}
        blankRow={{ direction: 'CREDIT' }}
      >
        {(row) => (
          <>
            <AccountField name={`${row}.accountCode`} label="Account" />
            <SelectField name={`${row}.direction`} label="Side" options={SIDES} />
            {isExchange && (
              <SelectField name={`${row}.currency`} label="In" options={[['', currency], ...CURRENCY_OPTIONS]} />
            )}
            <NumberField name={`${row}.amount`} label="Amount" currency={currencyOf(read, row)} />
          </>
        )}
      </RowList>
      <Facts layout="sums" facts={isExchange ? exchanged(entries) : sums(entries, currency)} />
    </Section>
  );
}

type Entry = Named<'LedgerEntryInput'>;

function sumOf(entries: Entry[], side: Named<'Direction'>, currency: string): Money {
  return entries
    .filter(({ direction, amount }) => direction === side && amount.currency === currency)
    .reduce((sum, { amount }) => add(sum, amount), zero(currency));
}

function sums(entries: Entry[], currency: string): Fact[] {
  const [debits, credits] = [sumOf(entries, 'DEBIT', currency), sumOf(entries, 'CREDIT', currency)];
  return [
    ['Debits', formatMoney(debits)],
    ['Credits', formatMoney(credits)],
    ['Difference', formatMoney(subtract(debits, credits))],
  ];
}

function exchanged(entries: Entry[]): Fact[] {
  return [...new Set(entries.map(({ amount }) => amount.currency))].map((currency) => {
    const [debits, credits] = [sumOf(entries, 'DEBIT', currency), sumOf(entries, 'CREDIT', currency)];
    const bought = subtract(debits, credits);
    return bought.amount.startsWith('-')
      ? [`${currency} sold`, formatMoney(subtract(credits, debits))]
      : [`${currency} bought`, formatMoney(bought)];
  });
}

function currencyOf(read: FormReader, row: string): string {
  return (read.isChecked('exchange') ? read.optional(`${row}.currency`) : null) ?? read.text('currency');
}

function readEntries(read: FormReader): Entry[] {
  return read.filledRows('entries', rowNames(read.values, 'entries'), ['accountCode', 'amount']).map((row) => ({
    accountCode: read.choice(`${row}.accountCode`),
    direction: read.choice(`${row}.direction`) as Named<'Direction'>,
    amount: read.money(`${row}.amount`, currencyOf(read, row)),
  }));
}

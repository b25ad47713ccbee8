import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql, type Named, OutcomeFields } from '../api/graphql';
import { CurrencyField, DateField, SelectField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { useForm } from '../forms/form-context';
import { Fields, Submit } from '../forms/form-parts';
import { FormReader } from '../forms/form-reader';
import { NumberField } from '../forms/number-field';
import { RowList } from '../forms/row-list';
import { rowNames, withRows } from '../forms/rows';
import { useSession } from '../session/session';
import { Facts } from '../ui/facts';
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
        })}
        onDone={({ transaction }) => void navigate(`/ledger/journal/${transaction?.id ?? ''}`, { replace: true })}
      >
        <Fields>
          <div className="side-by-side wide-first">
            <TextField name="description" label="Description" />
            <DateField name="effectiveOn" label="Date" />
            <CurrencyField />
          </div>
          <EntryRows />
        </Fields>
        <Submit>Post</Submit>
      </Form>
    </Page>
  );
}

function EntryRows(): ReactNode {
  const { values } = useForm();
  const { currency = '' } = values;
  const entries = readEntries(new FormReader(values)).filter(({ amount }) => amount.amount !== '');
  const sumOf = (side: Named<'Direction'>): Money =>
    entries.reduce((sum, { direction, amount }) => (direction === side ? add(sum, amount) : sum), zero(currency));
  const [debits, credits] = [sumOf('DEBIT'), sumOf('CREDIT')];
  return (
    <Section title="Entries">
      <RowList name="entries" noun="Entry" className="journal-entry" minimum={2} blankRow={{ direction: 'CREDIT' }}>
        {(row) => (
          <>
            <AccountField name={`${row}.accountCode`} label="Account" />
            <SelectField name={`${row}.direction`} label="Side" options={SIDES} />
            <NumberField name={`${row}.amount`} label="Amount" currency={currency} />
          </>
        )}
      </RowList>
      <Facts
        layout="sums"
        facts={[
          ['Debits', formatMoney(debits)],
          ['Credits', formatMoney(credits)],
          ['Difference', formatMoney(subtract(debits, credits))],
        ]}
      />
    </Section>
  );
}

function readEntries(read: FormReader): Named<'LedgerEntryInput'>[] {
  return read.filledRows('entries', rowNames(read.values, 'entries'), ['accountCode', 'amount']).map((row) => ({
    accountCode: read.choice(`${row}.accountCode`),
    direction: read.choice(`${row}.direction`) as Named<'Direction'>,
    amount: read.money(`${row}.amount`, read.text('currency')),
  }));
}

import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { CheckboxField, CurrencyField, DateField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { Fields, Submit } from '../forms/form-parts';
import { useSession } from '../session/session';
import { Page } from '../ui/page';
import { blankEntries, EntryRows, readEntries } from './entry-fields';
import { ReferenceFields, referencesIn } from './metadata';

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
        initial={{ ...blankEntries(tenant.currency), effectiveOn: today }}
        toInput={(read) => ({
          description: read.text('description'),
          effectiveOn: read.text('effectiveOn'),
          entries: readEntries(read),
          exchange: read.isChecked('exchange') || null,
          ...referencesIn(read),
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
          <ReferenceFields noun="transaction" />
        </Fields>
        <Submit>Post</Submit>
      </Form>
    </Page>
  );
}

import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { CurrencyField, SelectField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { Fields, Submit } from '../forms/form-parts';
import type { FormReader } from '../forms/form-reader';
import { blankEntries, EntryRows, readEntries } from '../ledger/entry-fields';
import { ReferenceFields, referencesIn } from '../ledger/metadata';
import { useSession } from '../session/session';
import { Page } from '../ui/page';
import { holdPath, HOLDS_PATH } from './hold';

const PlaceHold = graphql(
  `
    mutation PlaceHold($key: String!, $input: PlaceHoldInput!) {
      placeHold(idempotencyKey: $key, input: $input) {
        ...Outcome
        hold {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

const HOUR_MS = 3_600_000;

/** In hours. */
const LIFETIMES = [
  ['', 'Never'],
  ['1', 'In an hour'],
  ['24', 'In a day'],
  ['72', 'In 3 days'],
  ['168', 'In 7 days'],
  ['720', 'In 30 days'],
] as const;

export function PlaceForm(): ReactNode {
  const { tenant } = useSession();
  const navigate = useNavigate();
  return (
    <Page
      title="New hold"
      subtitle="Enter the transaction to come. What it would take is set aside, and nothing is posted yet."
      parent={[HOLDS_PATH, 'Holds']}
    >
      <Form
        id="place-hold"
        mutation={PlaceHold}
        title="Place a hold"
        success="Hold placed"
        initial={blankEntries(tenant.currency)}
        toInput={(read) => ({
          description: read.text('description'),
          entries: readEntries(read),
          expiresAt: expiryIn(read),
          ...referencesIn(read),
        })}
        onDone={({ hold }) => void navigate(holdPath(hold?.id ?? ''), { replace: true })}
      >
        <Fields>
          <div className="side-by-side wide-first">
            <TextField name="description" label="Description" />
            <SelectField name="expiresAt" label="Expires" options={LIFETIMES} />
            <CurrencyField />
          </div>
          <EntryRows />
          <ReferenceFields noun="hold" />
        </Fields>
        <Submit>Place hold</Submit>
      </Form>
    </Page>
  );
}

function expiryIn(read: FormReader): string | null {
  const hours = read.optionalCount('expiresAt');
  return hours === null ? null : new Date(Date.now() + hours * HOUR_MS).toISOString();
}

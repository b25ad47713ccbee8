import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { DateField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { useSession } from '../session/session';
import { lastFinancialYear } from '../values/dates';
import { useFirstOpenDay } from './open-day';

const PostClosingEntry = graphql(
  `
    mutation PostClosingEntry($key: String!, $input: PostClosingEntryInput!) {
      postClosingEntry(idempotencyKey: $key, input: $input) {
        ...Outcome
        transaction {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

export function ClosingDialog(): ReactNode {
  const { tenant, today } = useSession();
  const navigate = useNavigate();
  const { through } = lastFinancialYear(today, tenant.yearStartMonth);
  const firstOpen = useFirstOpenDay()(through);
  return (
    <FormDialog
      id="post-closing-entry"
      mutation={PostClosingEntry}
      title="Post a closing entry"
      description="It moves all revenue and expenses up to a day to retained earnings, in each currency. Income statements stay as they are, and it can be reversed. The balance sheet is right without one too."
      submit="Post closing entry"
      success="Closing entry posted"
      initial={{ through, effectiveOn: firstOpen > through ? firstOpen : '' }}
      toInput={(read) => ({ through: read.text('through'), effectiveOn: read.optional('effectiveOn') })}
      onDone={({ transaction }) => void navigate(`/ledger/journal/${transaction?.id ?? ''}`, { replace: true })}
    >
      <DateField name="through" label="Earnings through" />
      <DateField name="effectiveOn" label="Book it on" hint="Only needed if that day is closed." isOptional />
    </FormDialog>
  );
}

import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { CheckboxField, DateField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { SeparateField } from '../forms/separate-field';
import { AccountField } from '../ledger/account-fields';
import { useSession } from '../session/session';

const ConfigurePayouts = graphql(
  `
    mutation ConfigureStripePayouts($key: String!, $input: ConfigureStripePayoutsInput!) {
      configureStripePayouts(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const FetchBalance = graphql(
  `
    mutation FetchStripeBalance($key: String!, $input: FetchStripeBalanceInput!) {
      fetchStripeBalance(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Assign = graphql(
  `
    mutation AssignBalanceTransaction($key: String!, $input: AssignStripeBalanceTransactionInput!) {
      assignStripeBalanceTransaction(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Dismiss = graphql(
  `
    mutation DismissBalanceTransaction($key: String!, $input: DismissStripeBalanceTransactionInput!) {
      dismissStripeBalanceTransaction(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Restore = graphql(
  `
    mutation RestoreBalanceTransaction($key: String!, $input: RestoreStripeBalanceTransactionInput!) {
      restoreStripeBalanceTransaction(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

interface ItemProps {
  balanceTransactionId: string;
  /** Which money it is, as the start of a sentence. */
  subject: string;
}

export function StartDialog({ startsOn, isPaused }: { startsOn: string | null; isPaused: boolean }): ReactNode {
  const { today } = useSession();
  return (
    <FormDialog
      id="configure-stripe-payouts"
      mutation={ConfigurePayouts}
      title="Book fees and payouts"
      description={
        startsOn
          ? 'An earlier day books more. A later day takes back what was booked for the days before it.'
          : "From this day on, Stripe's fees and payouts are booked for you."
      }
      submit="Save"
      success="Saved"
      initial={{ startsOn: startsOn ?? today, isPaused: isPaused ? 'on' : '' }}
      toInput={(read) => ({
        startsOn: read.text('startsOn'),
        isPaused: read.isChecked('isPaused'),
        separate: read.isChecked('separate'),
      })}
    >
      <DateField name="startsOn" label="First day" hint="The first day that you have not posted by hand." />
      <SeparateField label="The fees that I have posted since are from before the first day" />
      {startsOn && <CheckboxField name="isPaused" label="Pause fetching, and keep what is booked" />}
    </FormDialog>
  );
}

export function FetchDialog(): ReactNode {
  return (
    <FormDialog
      id="fetch-stripe-balance"
      mutation={FetchBalance}
      title="Fetch from Stripe"
      description="This also happens by itself every hour."
      submit="Fetch"
      success="Fetching from Stripe"
      toInput={(read) => ({ fromStart: read.isChecked('fromStart') })}
    >
      <CheckboxField name="fromStart" label="Read everything since the first day again" />
    </FormDialog>
  );
}

export function AssignAccountDialog({
  balanceTransactionId,
  subject,
  isPayout,
}: ItemProps & { isPayout: boolean }): ReactNode {
  return (
    <FormDialog
      id={`assign-balance-transaction:${balanceTransactionId}`}
      mutation={Assign}
      title="Assign to an account"
      description={
        isPayout
          ? `${subject} is booked to the bank's account that you choose.`
          : `${subject} is booked to the account that you choose, and any fee to bank fees.`
      }
      submit="Book"
      success="Transaction assigned"
      toInput={(read) => ({ balanceTransactionId, accountCode: read.choice('accountCode') })}
    >
      <AccountField name="accountCode" label="Account" type={isPayout ? 'ASSET' : undefined} />
    </FormDialog>
  );
}

export function LeaveOutDialog({ balanceTransactionId, subject }: ItemProps): ReactNode {
  return (
    <FormDialog
      id={`dismiss-balance-transaction:${balanceTransactionId}`}
      mutation={Dismiss}
      title="Dismiss this transaction"
      description={`${subject} is left for you to post, and what was posted for it here is reversed. A payment or refund stays in the books.`}
      submit="Dismiss"
      success="Transaction dismissed"
      isDangerous
      toInput={(read) => ({ balanceTransactionId, reason: read.optional('reason') })}
    >
      <TextField name="reason" label="Reason" isOptional />
    </FormDialog>
  );
}

export function BringBackDialog({ balanceTransactionId, subject }: ItemProps): ReactNode {
  return (
    <FormDialog
      id={`restore-balance-transaction:${balanceTransactionId}`}
      mutation={Restore}
      title="Bring this transaction back"
      description={`${subject} is booked at once if it can be, and otherwise waits again.`}
      submit="Bring back"
      success="Transaction brought back"
      toInput={() => ({ balanceTransactionId })}
    />
  );
}

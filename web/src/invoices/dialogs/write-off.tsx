import type { VariablesOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { DateField, TextField } from '../../forms/fields';
import type { FormProps } from '../../forms/form';
import { FormDialog } from '../../forms/form-dialog';
import { NumberField } from '../../forms/number-field';
import { useSession } from '../../session/session';
import type { Money } from '../../values/money';
import { toTyped } from '../../values/typed-number';
import type { InvoiceProps } from '../invoice';

const WriteOff = graphql(
  `
    mutation WriteOff($key: String!, $input: WriteOffInvoiceInput!) {
      writeOffInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const UndoWriteOff = graphql(
  `
    mutation UndoWriteOff($key: String!, $input: WriteOffInvoiceInput!) {
      undoWriteOff(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function WriteOffDialog({ invoice }: InvoiceProps): ReactNode {
  return (
    <FormDialog
      id={`write-off:${invoice.id}`}
      mutation={WriteOff}
      title="Write off"
      description="The amount is no longer due, and is booked as bad debt."
      submit="Write off"
      success="Written off"
      isDangerous
      {...useWriteOffForm(invoice.id, invoice.amountDue)}
    />
  );
}

export function UndoWriteOffDialog({ invoice }: InvoiceProps): ReactNode {
  return (
    <FormDialog
      id={`undo-write-off:${invoice.id}`}
      mutation={UndoWriteOff}
      title="Undo the write-off"
      description="The amount is due again, for a customer who pays after all."
      submit="Undo write-off"
      success="Write-off undone"
      {...useWriteOffForm(invoice.id, invoice.amountWrittenOff)}
    />
  );
}

type WriteOffForm = Pick<FormProps<unknown, VariablesOf<typeof WriteOff>['input']>, 'initial' | 'toInput' | 'children'>;

function useWriteOffForm(invoiceId: string, { amount, currency }: Money): WriteOffForm {
  return {
    initial: { amount: toTyped(amount, { currency }), effectiveOn: useSession().today },
    toInput: (read) => ({
      invoiceId,
      amount: read.money('amount', currency),
      effectiveOn: read.text('effectiveOn'),
      reason: read.optional('reason'),
    }),
    children: (
      <>
        <NumberField name="amount" label="Amount" currency={currency} />
        <DateField name="effectiveOn" label="Date" />
        <TextField name="reason" label="Reason" isOptional />
      </>
    ),
  };
}

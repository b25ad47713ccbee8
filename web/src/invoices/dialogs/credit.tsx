import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { DateField, TextField } from '../../forms/fields';
import { FormDialog } from '../../forms/form-dialog';
import { NumberField } from '../../forms/number-field';
import { useSession } from '../../session/session';
import { formatMoney, isZero, subtract } from '../../values/money';
import { toTyped } from '../../values/typed-number';
import type { InvoiceProps } from '../invoice';

const IssueCreditNote = graphql(
  `
    mutation IssueCreditNote($key: String!, $input: IssueCreditNoteInput!) {
      issueCreditNote(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function CreditDialog({ invoice }: InvoiceProps): ReactNode {
  const { currency } = invoice;
  const lines = invoice.lines
    .map((line) => ({ ...line, left: subtract(line.net, line.netCredited) }))
    .filter(({ left }) => !isZero(left));
  const everything = lines.map(({ id, left }) => [`${id}.net`, toTyped(left.amount, { currency })] as const);
  return (
    <FormDialog
      id={`credit:${invoice.id}`}
      mutation={IssueCreditNote}
      title="Issue a credit note"
      description="Enter what to take back of each line, before fee and tax. Those follow in proportion."
      submit="Issue credit note"
      success="Credit note issued"
      initial={{ ...Object.fromEntries(everything), issuedOn: useSession().today }}
      toInput={(read) => ({
        invoiceId: invoice.id,
        lines: read
          .filledRows(
            'lines',
            lines.map(({ id }) => id),
            ['net'],
          )
          .map((id) => ({ invoiceLineId: id, net: read.number(`${id}.net`, { currency }) })),
        issuedOn: read.text('issuedOn'),
        reason: read.optional('reason'),
      })}
    >
      {lines.map(({ id, description, left }) => (
        <NumberField
          key={id}
          name={`${id}.net`}
          label={description}
          hint={`Up to ${formatMoney(left)}`}
          currency={currency}
        />
      ))}
      <DateField name="issuedOn" label="Date" />
      <TextField name="reason" label="Reason" hint="The customer sees this." isOptional />
    </FormDialog>
  );
}

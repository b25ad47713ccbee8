import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, type Named, OutcomeFields } from '../../api/graphql';
import { useData } from '../../api/use-data';
import { DateField, SelectField, TextField } from '../../forms/fields';
import { useForm } from '../../forms/form-context';
import { FormDialog } from '../../forms/form-dialog';
import { FormReader } from '../../forms/form-reader';
import { NumberField } from '../../forms/number-field';
import { type AtBank, MoreAtBankFields, readAtBank } from '../../ledger/at-bank-fields';
import { useSession } from '../../session/session';
import { amountIfAny } from '../../ui/amount';
import type { Fact } from '../../ui/facts';
import { useDebounced } from '../../ui/use-debounced';
import { formatDay } from '../../values/dates';
import { add, formatMoney, isZero, least, type Money, subtract } from '../../values/money';
import { toTyped } from '../../values/typed-number';
import type { InvoiceProps } from '../invoice';
import { LiveTotals } from '../live-totals';
import { TotalsParts } from '../totals';
import { UnprintableWarning } from '../unprintable-warning';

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

const CreditPreview = graphql(
  `
    query CreditPreview($input: CreditNotePricingInput!) {
      totals: previewCreditNote(input: $input) {
        ...Totals
      }
    }
  `,
  [TotalsParts],
);

const AppliedPayments = graphql(
  `
    query AppliedPayments($id: ID!) {
      invoice(id: $id) {
        payments(first: 250) {
          edges {
            amountApplied {
              ...Money
            }
            node {
              id
              receivedOn
              externalId
              received {
                ...Money
              }
            }
          }
        }
      }
    }
  `,
  [MoneyFields],
);

const UnprintableReason = graphql(`
  query UnprintableReason($text: String!) {
    unprintableCharacters(text: $text)
  }
`);

const DESCRIPTIONS = {
  net: 'Enter what to take back of each line, before fee and tax. Those follow in proportion.',
  gross: 'Enter what to take back of each line, with its tax. Any fee follows in proportion.',
};

export function CreditDialog({ invoice }: InvoiceProps): ReactNode {
  const { currency, lacksTaxRate } = invoice;
  const lines = creditableLines(invoice);
  const figure = figureOf(invoice);
  // Without a rate there is no net to offer, so an empty line stands for all that is left.
  const everything = lacksTaxRate
    ? []
    : lines.map(({ id, left }) => [`${id}.${figure}`, toTyped(left.amount, { currency })] as const);
  const left = formatMoney(subtract(invoice.total, invoice.amountCredited));
  const applied = useData(AppliedPayments, isZero(invoice.amountPaid) ? null : { id: invoice.id });
  const payments = applied.data?.invoice?.payments.edges ?? [];
  return (
    <FormDialog
      id={`credit:${invoice.id}`}
      mutation={IssueCreditNote}
      title="Issue a credit note"
      description={DESCRIPTIONS[figure]}
      submit="Issue credit note"
      success="Credit note issued"
      initial={{ ...Object.fromEntries(everything), issuedOn: useSession().today }}
      toInput={(read) => {
        const paymentId = read.optional('refund.paymentId');
        return {
          ...readCredit(read, invoice),
          issuedOn: read.text('issuedOn'),
          reason: read.optional('reason'),
          refund:
            paymentId === null
              ? null
              : {
                  paymentId,
                  externalId: read.text('refund.externalId'),
                  ...readAtBank(read, refundAtBank(invoice, payments, paymentId)),
                },
        };
      }}
    >
      {lacksTaxRate && (
        <NumberField
          name="taxPercent"
          label="Tax rate"
          hint="This invoice was imported without one. Enter the rate that it included, or 0."
          isPercent
        />
      )}
      {lines.map((line) => (
        <NumberField
          key={line.id}
          name={`${line.id}.${figure}`}
          label={line.description}
          hint={
            lacksTaxRate ? `Leave it empty to credit all ${left}, tax included.` : `Up to ${formatMoney(line.left)}`
          }
          currency={currency}
        />
      ))}
      <CreditTotals invoice={invoice} />
      <DateField name="issuedOn" label="Date" />
      <ReasonField />
      {!isZero(invoice.amountPaid) && (
        <RefundFields invoice={invoice} payments={payments} problem={applied.error?.message} />
      )}
    </FormDialog>
  );
}

type Invoice = InvoiceProps['invoice'];

function figureOf({ pricesIncludeTax }: Invoice): 'net' | 'gross' {
  return pricesIncludeTax ? 'gross' : 'net';
}

function creditableLines({ lines }: Invoice): (Invoice['lines'][number] & { left: Money })[] {
  return lines
    .map((line) => ({ ...line, left: subtract(line.gross ?? line.net, line.grossCredited ?? line.netCredited) }))
    .filter(({ left }) => !isZero(left));
}

function readCredit(read: FormReader, invoice: Invoice): Named<'CreditNotePricingInput'> {
  const { currency, lacksTaxRate } = invoice;
  const figure = figureOf(invoice);
  const ids = creditableLines(invoice).map(({ id }) => id);
  const isWhole = lacksTaxRate && !ids.some((id) => read.optional(`${id}.net`));
  return {
    invoiceId: invoice.id,
    lines: isWhole
      ? null
      : read
          .filledRows('lines', ids, [figure])
          .map((id) => ({ invoiceLineId: id, [figure]: read.number(`${id}.${figure}`, { currency }) })),
    taxPercent: lacksTaxRate ? read.number('taxPercent', { isPercent: true }) : null,
  };
}

function CreditTotals({ invoice }: InvoiceProps): ReactNode {
  const read = new FormReader(useForm().values);
  const input = readCredit(read, invoice);
  return (
    <LiveTotals
      preview={CreditPreview}
      input={read.isValid ? input : null}
      moreFacts={({ total }) => outcomeOf(total, invoice)}
    >
      The total appears when the fields above are filled in.
    </LiveTotals>
  );
}

/** A note lowers what is unpaid first, and only then frees what was paid. */
function outcomeOf(total: Money, { amountDue, amountWrittenOff }: Invoice): Fact[] {
  const tooMuch = subtract(total, least(total, add(amountDue, amountWrittenOff)));
  return [
    ['Stays due', amountIfAny(subtract(amountDue, least(total, amountDue)))],
    ['Paid too much', amountIfAny(tooMuch)],
  ];
}

function ReasonField(): ReactNode {
  const text = useDebounced(useForm().values.reason ?? '');
  const { data } = useData(UnprintableReason, text ? { text } : null);
  return (
    <>
      <TextField name="reason" label="Reason" hint="The customer sees this." isOptional />
      <UnprintableWarning characters={data?.unprintableCharacters}>
        An issued note cannot be changed.
      </UnprintableWarning>
    </>
  );
}

type Applied = NonNullable<ResultOf<typeof AppliedPayments>['invoice']>['payments']['edges'];

function refundAtBank({ currency }: Invoice, payments: Applied, paymentId: string | undefined): AtBank<'paidOut'> {
  const earlier = payments.find(({ node }) => node.id === paymentId)?.node.received;
  return { change: 'paidOut', currency, earlier, prefix: 'refund.' };
}

function RefundFields({
  invoice,
  payments,
  problem,
}: InvoiceProps & { payments: Applied; problem?: string }): ReactNode {
  const paymentId = useForm().values['refund.paymentId'];
  const atBank = refundAtBank(invoice, payments, paymentId);
  const options = payments
    .filter(({ amountApplied }) => !isZero(amountApplied))
    .map(({ node, amountApplied }): [string, string] => [
      node.id,
      `Is paid back from ${node.externalId ?? `the payment of ${formatDay(node.receivedOn)}`}, which paid ${formatMoney(amountApplied)}`,
    ]);
  return (
    <>
      <SelectField
        name="refund.paymentId"
        label="What was paid too much"
        hint={problem}
        options={[['', "Stays as the customer's credit"], ...options]}
      />
      {paymentId && (
        <>
          <TextField name="refund.externalId" label="Refund reference" hint="The bank's reference." />
          <MoreAtBankFields {...atBank} isShown={atBank.earlier?.currency !== invoice.currency} />
        </>
      )}
    </>
  );
}

import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { DateField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { useForm } from '../forms/form-context';
import { Fields, Submit } from '../forms/form-parts';
import { SeparatePaymentField } from '../forms/separate-field';
import { ReceivingAccountField } from '../ledger/account-fields';
import { useSession } from '../session/session';
import { Section } from '../ui/page';
import { Callout } from '../ui/states';
import { formatMoney, isZero, type Money } from '../values/money';
import type { InvoiceProps } from './invoice';

const Settle = graphql(
  `
    mutation Settle($key: String!, $input: SettleInvoiceInput!) {
      settleInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
        payment {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

const PaidBy = graphql(`
  query PaidBy($id: ID!) {
    payment(id: $id) {
      allocations {
        invoice {
          status
        }
      }
    }
  }
`);

interface Receipt {
  replayed: boolean;
  payment: { id: string } | null;
}

/** The Pay button. Its form stays on the page when nothing is due, because an answer may still be on its way. */
export function PayPanel({ invoice }: InvoiceProps): ReactNode {
  const { today } = useSession();
  const [receipt, setReceipt] = useState<Receipt>();
  // Asked of the payment, because the invoice on screen may still be from before it.
  const paid = useData(PaidBy, receipt?.payment ? { id: receipt.payment.id } : null).data?.payment;
  if (
    receipt &&
    paid &&
    !paid.allocations.some(({ invoice: { status } }) => status !== 'SENT' && status !== 'OVERDUE')
  ) {
    setReceipt(undefined);
  }
  if (receipt) return <Paid {...receipt} />;
  return (
    <Form
      id={`settle:${invoice.id}`}
      mutation={Settle}
      title={`Pay ${invoice.number ?? 'invoice'}`}
      success="Payment recorded"
      initial={{ receivedOn: today, accountCode: 'cash' }}
      toInput={(read) => ({
        invoiceId: invoice.id,
        // The amount on the button: if something else is due by now, the server refuses.
        amount: invoice.amountDue,
        receivedOn: read.text('receivedOn'),
        accountCode: read.text('accountCode'),
        externalId: read.optional('externalId'),
        separate: read.isChecked('separate') || null,
      })}
      onDone={setReceipt}
    >
      <PayFields amountDue={invoice.amountDue} />
    </Form>
  );
}

function PayFields({ amountDue }: { amountDue: Money }): ReactNode {
  const { status, problems, otherProblems } = useForm();
  const { tenant } = useSession();
  const isDue = !isZero(amountDue);
  if (!isDue && status === 'editable') {
    const refusals = [...otherProblems, ...Object.values(problems)];
    return refusals.length > 0 && <Callout tone="bad">{refusals.join(' ')}</Callout>;
  }
  return (
    <Section title="Record payment in full" isCard>
      <Fields>
        <DateField name="receivedOn" label="Received on" />
        <ReceivingAccountField />
        <TextField name="externalId" label="Bank reference" isOptional />
        <SeparatePaymentField />
      </Fields>
      {amountDue.currency !== tenant.currency && (
        <p className="muted">
          This books {amountDue.currency} to the account. If the bank converted it, match the statement’s line to this
          payment, or choose “Paid with a fee or in another currency” from the menu.
        </p>
      )}
      <Submit>Pay {isDue && formatMoney(amountDue)}</Submit>
    </Section>
  );
}

function Paid({ replayed, payment }: Receipt): ReactNode {
  return (
    <div className="card receipt">
      <CircleCheck className="good" />
      <h2>Paid, exactly once</h2>
      <p className="muted">
        {replayed
          ? 'An earlier attempt had already gone through. The server replayed its answer and recorded nothing more.'
          : 'The payment is in the books.'}
      </p>
      {payment && <Link to={`/payments/${payment.id}`}>View the payment</Link>}
    </div>
  );
}

import { type ReactNode, useEffect, useState } from 'react';
import { useData } from '../../../api/use-data';
import { CustomerField } from '../../../customers/customer-field';
import { CheckboxField } from '../../../forms/fields';
import { useForm } from '../../../forms/form-context';
import { FormReader } from '../../../forms/form-reader';
import { NumberField } from '../../../forms/number-field';
import { RowList } from '../../../forms/row-list';
import { rowNames } from '../../../forms/rows';
import { OpenInvoices } from '../../../payments/allocation-dialogs';
import { Callout, Loaded } from '../../../ui/states';
import { useUrlState } from '../../../ui/url-state';
import { formatDay } from '../../../values/dates';
import { formatMoney, isNegative, isZero } from '../../../values/money';
import { toTyped } from '../../../values/typed-number';
import type { LineProps, MatchDialogProps } from '../line';
import { inputOf } from '../suggestions';
import { MatchDialog, Splits } from './match-dialog';
import { initialPayers, type OpenInvoice, owedOn, type Payer, readPayer } from './payers';

/** The open invoices that the rows have loaded, by customer id. */
type InvoicesByCustomer = Map<string, OpenInvoice[]>;

export function PaymentDialog(props: MatchDialogProps): ReactNode {
  const { line } = props;
  const [{ suggestion: rank }] = useUrlState();
  // The suggestions are gone once the line is matched, and the dialog is still shown then.
  const [suggestion] = useState(line.suggestions[Number(rank) - 1]);
  const [initial] = useState(() => initialPayers(line, suggestion));
  const [invoices] = useState<InvoicesByCustomer>(() => new Map());

  function readRow(read: FormReader, row: string): Payer['input'] {
    const open = invoices.get(read.values[`${row}.customerId`] ?? '');
    if (!open) read.refuse(`${row}.customerId`, 'Choose one from the list, and wait for their invoices.');
    return readPayer(read, row, line, open ?? []).input;
  }

  return (
    <MatchDialog
      {...props}
      name={`payment${rank ?? ''}`}
      title="Choose invoices"
      initial={initial}
      toParts={(read) => ({
        ...(suggestion && inputOf(suggestion)),
        payments: rowNames(read.values, 'payments').map((row) => readRow(read, row)),
      })}
    >
      <RowList name="payments" noun="Payer" className="payer" minimum={1} blankRow={{}}>
        {(row) => <PayerFields row={row} line={line} loaded={invoices} />}
      </RowList>
      <Splits line={line} />
    </MatchDialog>
  );
}

function PayerFields({ row, line, loaded }: LineProps & { row: string; loaded: InvoicesByCustomer }): ReactNode {
  const { values } = useForm();
  const { currency } = line.amount;
  const customerId = values[`${row}.customerId`];
  const query = useData(OpenInvoices, customerId ? { customerId } : null);
  const invoices = query.data?.invoices.nodes.toSorted((one, other) => one.dueOn.localeCompare(other.dueOn));
  useEffect(() => {
    if (customerId && invoices) loaded.set(customerId, invoices);
  }, [loaded, customerId, invoices]);

  const payer = readPayer(new FormReader(values), row, line, invoices ?? []);
  const isShared =
    rowNames(values, 'payments').length + rowNames(values, 'splits').length > 1 || values[`${row}.share`];
  return (
    <div className="fields">
      <CustomerField name={`${row}.customerId`} />
      {customerId && (
        <Loaded query={query}>
          {({ invoices: { pageInfo } }) => (
            <div className="ticks" role="group" aria-label="Open invoices">
              {invoices?.map((invoice) => (
                <InvoiceFields key={invoice.id} row={row} invoice={invoice} payer={payer} />
              ))}
              {invoices?.length === 0 && <p className="muted">This customer has no open invoices.</p>}
              {pageInfo.hasNextPage && <p className="muted">Only the 250 newest open invoices are listed.</p>}
            </div>
          )}
        </Loaded>
      )}
      <div className="side-by-side">
        {isShared && (
          <NumberField name={`${row}.share`} label="Part of the line" hint="Empty: the rest." currency={currency} />
        )}
        {payer.paid.currency !== currency && (
          <NumberField
            name={`${row}.amount`}
            label="Amount paid"
            hint={`Taken as ${formatMoney(payer.paid)}.`}
            currency={payer.paid.currency}
          />
        )}
        <NumberField name={`${row}.fee`} label="Bank fee" hint="What the bank kept." currency={currency} isOptional />
      </div>
      {customerId && <Outcome row={row} line={line} payer={payer} />}
    </div>
  );
}

function InvoiceFields({ row, invoice, payer }: { row: string; invoice: OpenInvoice; payer: Payer }): ReactNode {
  const { id, number, dueOn, amountDue, amountWrittenOff } = invoice;
  const allocated = payer.allocated.get(id);
  // One payment is in one currency.
  if (payer.allocated.size > 0 && amountDue.currency !== payer.paid.currency) return null;
  const state = isZero(amountWrittenOff) ? `due ${formatDay(dueOn)}` : 'written off';
  return (
    <div className="side-by-side wide-first">
      <CheckboxField name={`${row}.${id}`} label={`${number ?? id} · ${formatMoney(owedOn(invoice))} · ${state}`} />
      {allocated && (
        <NumberField
          name={`${row}.${id}:amount`}
          label={`For ${number ?? id}`}
          hint={`Gets ${formatMoney(allocated)}.`}
          currency={allocated.currency}
        />
      )}
    </div>
  );
}

function Outcome({ row, line, payer: { credit, short, input } }: LineProps & { row: string; payer: Payer }): ReactNode {
  const { change } = useForm();
  if (isNegative(credit)) return <Callout tone="warning">The invoices are given more than was paid.</Callout>;
  if (!isZero(credit)) return <Callout tone="info">{formatMoney(credit)} becomes the customer’s credit.</Callout>;
  if (isZero(short) || isNegative(short)) return null;
  return (
    <Callout tone="info">
      {formatMoney(short)} stays due.{' '}
      {short.currency === line.amount.currency && !input.fee && (
        <button type="button" className="link" onClick={() => change({ [`${row}.fee`]: toTyped(short.amount, short) })}>
          The bank kept it as a fee
        </button>
      )}
    </Callout>
  );
}

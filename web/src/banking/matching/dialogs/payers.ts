// The rows of the payment form. `payments.0.inv_…` ticks an invoice, and `payments.0.inv_…:amount` is what it gets.
import type { ResultOf } from 'gql.tada';
import type { Named } from '../../../api/graphql';
import type { Values } from '../../../commands/command';
import { chosenCustomer } from '../../../customers/customer-field';
import { FormReader } from '../../../forms/form-reader';
import { rowNames, withRows } from '../../../forms/rows';
import type { OpenInvoices } from '../../../payments/allocation-dialogs';
import { add, isNegative, isZero, least, type Money, subtract, zero } from '../../../values/money';
import { toTyped } from '../../../values/typed-number';
import type { Line, Suggestion } from '../line';
import { inputOf } from '../suggestions';
import { readSplits } from './match-dialog';

export type OpenInvoice = ResultOf<typeof OpenInvoices>['invoices']['nodes'][number];

/** What one row comes to. */
export interface Payer {
  input: Named<'BankPaymentInput'>;
  /** In the invoices' currency, with the fee. */
  paid: Money;
  /** By invoice id. */
  allocated: Map<string, Money>;
  /** What no invoice takes. Negative if they are given too much. */
  credit: Money;
  /** What the ticked invoices still lack. */
  short: Money;
}

export function readPayer(read: FormReader, row: string, line: Line, invoices: readonly OpenInvoice[]): Payer {
  const own = line.amount.currency;
  const ticked = invoices.filter(({ id }) => read.isChecked(`${row}.${id}`));
  const currency = ticked[0]?.amountDue.currency ?? own;
  const moneyIn = (name: string, unit: string): Money | undefined => {
    const amount = read.optionalNumber(`${row}.${name}`, { currency: unit });
    // Adding gives it the currency's decimals.
    return amount ? add(zero(unit), { amount, currency: unit }) : undefined;
  };
  const [share, fee] = [moneyIn('share', own), moneyIn('fee', own)];
  const due = total(currency, ticked.map(owedOn));
  const paid =
    currency === own
      ? add(share ?? restOf(read.values, line), fee ?? zero(own))
      : (moneyIn('amount', currency) ?? (line.instructed?.currency === currency ? line.instructed : due));

  const typed = new Map(ticked.map(({ id }) => [id, moneyIn(`${id}:amount`, currency)]));
  let credit = subtract(paid, total(currency, [...typed.values()]));
  const allocated = new Map<string, Money>();
  for (const invoice of ticked) {
    const stated = typed.get(invoice.id);
    const amount = stated ?? (isNegative(credit) ? zero(currency) : least(credit, owedOn(invoice)));
    if (!stated) credit = subtract(credit, amount);
    allocated.set(invoice.id, amount);
  }
  const allocations = [...allocated].flatMap(([invoiceId, money]) =>
    isZero(money) ? [] : { invoiceId, amount: money.amount },
  );
  return {
    input: {
      customerId: read.choice(`${row}.customerId`),
      share: share?.amount,
      fee: fee?.amount,
      amount: currency === own ? null : { amount: paid.amount, currency },
      allocations: allocations.length > 0 ? allocations : null,
    },
    paid,
    allocated,
    credit,
    short: subtract(due, total(currency, [...allocated.values()])),
  };
}

/** Money for a written-off invoice undoes the write-off. */
export function owedOn({ amountDue, amountWrittenOff }: OpenInvoice): Money {
  return add(amountDue, amountWrittenOff);
}

function total(currency: string, amounts: readonly (Money | undefined)[]): Money {
  return amounts.reduce<Money>((sum, each) => (each ? add(sum, each) : sum), zero(currency));
}

/** For the one row that has no share. */
function restOf(values: Values, { amount: whole }: Line): Money {
  const { currency } = whole;
  const read = new FormReader(values);
  const shares = [
    ...rowNames(values, 'payments').map((row) => read.optionalNumber(`${row}.share`, { currency })),
    ...readSplits(read, currency).map(({ share }) => share),
  ];
  return subtract(
    whole,
    total(
      currency,
      shares.map((amount) => (amount ? { amount, currency } : undefined)),
    ),
  );
}

/** The form as a suggestion would fill it in, or else empty but for the likeliest customer. */
export function initialPayers(line: Line, suggestion: Suggestion | undefined): Values {
  const { currency } = line.amount;
  const typed = (amount: string | null | undefined, unit = currency): string =>
    amount ? toTyped(amount, { currency: unit }) : '';
  if (!suggestion) {
    const likely = line.suggestions.find(({ customer }) => customer)?.customer;
    return withRows({}, 'payments', [{ ...chosenCustomer(likely), fee: typed(line.charges?.amount) }]);
  }
  const customers = [suggestion.customer, ...suggestion.invoices.map(({ customer }) => customer)];
  const rows = (inputOf(suggestion).payments ?? []).map(({ customerId, share, fee, amount, invoiceIds }) => ({
    ...chosenCustomer(customers.find((each) => each?.id === customerId) ?? { id: customerId, name: customerId }),
    ...Object.fromEntries((invoiceIds ?? []).map((id) => [id, 'on'])),
    share: suggestion.kind === 'BATCH' ? typed(share) : '',
    fee: typed(fee),
    amount: typed(amount?.amount, amount?.currency),
  }));
  return withRows(
    {},
    'payments',
    suggestion.remainder ? [...rows, { share: typed(suggestion.remainder.amount) }] : rows,
  );
}

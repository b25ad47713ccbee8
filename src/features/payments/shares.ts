import type { Day } from '../../platform/values/dates';
import { type Decimal, sum } from '../../platform/values/decimal';
import { describeMoney, toMinorUnits } from '../../platform/values/money';
import { found, type InputPath, Refusal } from '../../platform/values/refusal';
import type { Invoice } from '../invoices/invoice.entity';
import { refuseBeforeDue, refuseBeforeWriteOff } from '../invoices/movement-dates';
import { OPEN, requireStatus } from '../invoices/status';
import { amountPayable, type Share, shareOut } from './money-in';
import type { Invoices } from './money-out';
import type { Payment } from './payment.entity';

export interface AllocationRequest {
  invoiceId: string;
  amount: Decimal;
}

type Payer = Pick<Payment, 'customerId' | 'currency'>;

/** Pays the invoices in order, each as far as it is payable. One that is named twice counts once. */
export function sharesInOrder(payer: Payer, available: bigint, invoiceIds: string[], invoices: Invoices): Share[] {
  const named = invoiceIds.map((id, index) => payableBy(payer, invoices.get(id), ['invoiceIds', index]));
  return shareOut(
    available,
    [...new Set(named)].map((invoice) => ({ invoice, amount: available })),
  );
}

/** Exactly the amounts asked for, or a refusal. */
export function exactShares(
  payer: Payer,
  available: bigint,
  requests: AllocationRequest[],
  invoices: Invoices,
): Share[] {
  const { currency } = payer;
  const shares = requests.map((request, index) => {
    const path = ['allocations', index];
    const invoice = payableBy(payer, invoices.get(request.invoiceId), [...path, 'invoiceId']);
    const amount = toMinorUnits({ amount: request.amount, currency }, [...path, 'amount']);
    requirePayable(invoice, [...path, 'invoiceId']);
    refuseBeyondPayable({ invoice, amount }, [...path, 'amount']);
    return { invoice, amount };
  });

  const total = sum(shares, (share) => share.amount);
  if (total > available) {
    throw new Refusal(
      'AMOUNT_TOO_LARGE',
      ['allocations'],
      `The allocations come to ${describeMoney(total, currency)}, but the payment has ${describeMoney(available, currency)} to give.`,
    );
  }
  return shares;
}

export function requirePayable(invoice: Invoice, path?: InputPath): void {
  requireStatus(invoice, [...OPEN, 'WRITTEN_OFF'], 'paid', path);
}

export function refuseBeyondPayable({ invoice, amount }: Share, path: InputPath): void {
  const payable = amountPayable(invoice);
  if (amount > payable) {
    const message = `Only ${describeMoney(payable, invoice.currency)} is left to pay on this invoice.`;
    throw new Refusal('AMOUNT_TOO_LARGE', path, message);
  }
}

/** A share pays what is due first, and then what was written off. Neither can be paid before it arose. */
export function refuseBeforePayable({ invoice, amount }: Share, day: Day, field: string): void {
  refuseBeforeDue(invoice, day, field);
  if (amount > invoice.amountDue) refuseBeforeWriteOff(invoice, day, field);
}

function payableBy(payer: Payer, candidate: Invoice | undefined, path: InputPath): Invoice {
  const invoice = found(candidate, 'invoice', path);
  if (invoice.customerId !== payer.customerId) {
    throw new Refusal('INVALID_INPUT', path, "This invoice is another customer's.");
  }
  if (invoice.currency !== payer.currency) {
    throw new Refusal(
      'CURRENCY_MISMATCH',
      path,
      `The invoice is in ${invoice.currency} and the payment in ${payer.currency}.`,
    );
  }
  return invoice;
}

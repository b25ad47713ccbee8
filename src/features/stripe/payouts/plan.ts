// What the books should hold for one balance transaction. It depends only on Stripe's facts and on the books as they
// are, never on the order in which those came about.
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { abs, sum } from '../../../platform/values/decimal';
import { describeMoney } from '../../../platform/values/money';
import { CURRENCY_EXCHANGE } from '../../ledger/chart';
import { BANK_FEES } from '../../payments/accounts';
import { DISPUTES, STRIPE_CLEARING } from '../accounts';
import { type AccountName, IN_TRANSIT, RESERVE, TAX } from './accounts';
import type { Kind, Readable, Reason } from './balance-transaction.entity';
import type { Group } from './group';
import { isCharge, isOfDispute, type Recorded, type Records } from './records';

export interface Line {
  account: AccountName;
  currency: Currency;
  amount: bigint;
}

/** What its lines leave unbalanced was gained or lost by converting. */
export interface Booking {
  lines: Line[];
  /** What a record has put into `stripe-clearing` already, in the currency that was settled. */
  recorded?: bigint;
  notBefore?: Day;
}

export interface Wait {
  reason: Reason;
  message: string;
}

const USUAL_ACCOUNTS: Partial<Record<Kind, AccountName>> = {
  PAYOUT: IN_TRANSIT,
  TOP_UP: IN_TRANSIT,
  FEE: BANK_FEES,
  TAX,
  RESERVE,
  CONVERSION: CURRENCY_EXCHANGE,
  ADVANCE: IN_TRANSIT,
};

const OF_PAYMENTS: Kind[] = ['REFUND', 'REFUND_FAILURE', 'CHARGE_FAILURE', 'UNCAPTURED'];

export function plan(item: Readable, group: Group, records: Records): Booking | Wait {
  const usual = item.amount === 0n ? BANK_FEES : USUAL_ACCOUNTS[item.kind];
  if (usual) return against(item, usual);

  const original = group.originalOf(item);
  if (original?.arrivesOn) return undoing(item, original);

  const charge = group.chargeOf(item);
  const payment = charge && standingPayment(charge, group, records);
  if (charge && payment && group.laterPartsOf(charge).includes(item)) return against(item, IN_TRANSIT);
  if (payment && item.kind === 'CHARGE_FAILURE') {
    const message = `The charge failed, but payment ${payment.id} stands for it. Reverse that payment.`;
    return { reason: 'CHARGE_FAILED', message };
  }

  const record = isCharge(item) ? payment : records.get(item);
  if (record?.accountCode === STRIPE_CLEARING) return completing(item, record, group.laterPartsOf(item));

  const undone = group.undoingOf(item);
  const assigned = item.assignedCode ?? (original ?? undone)?.assignedCode ?? inheritedFrom(charge, item, payment);
  if (assigned) return against(item, assigned);
  if (record) {
    const message = `${record.id} has this money in ${record.accountCode}. Correct the payment to ${STRIPE_CLEARING}, or assign this to ${record.accountCode} to move the money.`;
    return { reason: 'OTHER_ACCOUNT', message };
  }

  // What failed without having been booked comes to nothing but its fees.
  if (undone) return against(item, IN_TRANSIT);
  if (original && !(isCharge(original) ? payment : records.has(original))) return undoing(item, original);
  return whyNotBooked(item, records.get(item));
}

/** A failed charge has none once the firm has reversed it, or if the payment is another attempt's. */
function standingPayment(charge: Readable, group: Group, records: Records): Recorded | undefined {
  const payment = records.get(charge);
  return payment?.isReversed || (group.undoingOf(charge) && group.hasGoodCharge()) ? undefined : payment;
}

/** What follows from a charge that is no customer's payment goes where the admin has put that charge. */
function inheritedFrom(charge: Readable | undefined, item: Readable, payment?: Recorded): string | undefined {
  if (!charge?.assignedCode || payment) return undefined;
  if (isOfDispute(item)) return DISPUTES;
  return isCharge(item) || OF_PAYMENTS.includes(item.kind) ? charge.assignedCode : undefined;
}

function atStripe({ currency, amount, fee, tax }: Readable): Line[] {
  return [
    { account: STRIPE_CLEARING, currency, amount: amount - fee },
    { account: BANK_FEES, currency, amount: fee - tax },
    { account: TAX, currency, amount: tax },
  ];
}

function against(item: Readable, account: AccountName): Booking {
  return { lines: [...atStripe(item), { account, currency: item.currency, amount: -item.amount }] };
}

/** It ends the original's transit exactly, also if Stripe has converted it at another rate. */
function undoing(item: Readable, { currency, amount }: Readable): Booking {
  return { lines: [...atStripe(item), { account: IN_TRANSIT, currency, amount }] };
}

/** The difference between what Stripe did and what the record says that it did. */
function completing(item: Readable, record: Recorded, laterParts: Readable[]): Booking | Wait {
  const { customers, atBank } = record;
  const told =
    item.currency === customers.currency
      ? { amount: abs(sum([item, ...laterParts], ({ amount }) => amount)), currency: item.currency }
      : { amount: item.sourceAmount, currency: item.sourceCurrency };
  if (told.amount && told.currency && (told.amount !== abs(customers.amount) || told.currency !== customers.currency)) {
    const booked = describeMoney(abs(customers.amount), customers.currency);
    const message = `Stripe reports ${describeMoney(told.amount, told.currency)}, but ${record.id} was booked for ${booked}. Correct the books, or dismiss this.`;
    return { reason: 'AMOUNT_MISMATCH', message };
  }
  return {
    lines: [
      ...atStripe(item),
      { account: STRIPE_CLEARING, currency: atBank.currency, amount: -atBank.amount },
      { account: BANK_FEES, currency: atBank.currency, amount: -atBank.fee },
      ...laterParts.map(({ currency, amount }) => ({ account: IN_TRANSIT, currency, amount })),
    ],
    recorded: atBank.currency === item.currency ? atBank.amount : 0n,
    notBefore: record.on,
  };
}

function whyNotBooked({ kind, type, groupId, sourceId }: Readable, reversed?: Recorded): Wait {
  if (kind === 'OTHER') {
    return {
      reason: 'UNKNOWN_TYPE',
      message: `Stripe calls this "${type}", which has no usual account. Assign it to one, or dismiss it if the books have this money already.`,
    };
  }
  if (reversed) {
    const message = `Payment ${reversed.id} stood for this money, but was reversed. Book the payment again, or assign this to an account.`;
    return { reason: 'PAYMENT_REVERSED', message };
  }
  const message =
    kind === 'CHARGE'
      ? `This follows once Stripe's event books the payment ${groupId}, which takes days for a bank debit. If it is no customer's, assign it to an account.`
      : `This follows once ${sourceId ?? groupId} is in the books. If it never will be, assign this to an account.`;
  return { reason: 'NOT_IN_BOOKS', message };
}

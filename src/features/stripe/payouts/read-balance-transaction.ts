import type Stripe from 'stripe';
import { dayIn } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import { fromStripeUnits } from '../amounts';
import { optionalText } from '../read-event';
import type { Kind, StripeBalanceTransaction } from './balance-transaction.entity';

type OfSource = Pick<
  StripeBalanceTransaction,
  'chargeId' | 'groupId' | 'ordinal' | 'sourceAmount' | 'sourceCurrency' | 'arrivesOn' | 'destination'
>;
type Amounts = Pick<StripeBalanceTransaction, 'stripeCurrency' | 'currency' | 'amount' | 'fee' | 'tax'>;

export type Facts = OfSource &
  Amounts &
  Pick<StripeBalanceTransaction, 'stripeId' | 'type' | 'kind' | 'sourceId' | 'description' | 'occurredAt'>;

/** By `reporting_category`, or else by `type`, with the objects that can be its source. */
const KINDS: Record<string, [kind: Kind, ...sources: string[]] | undefined> = {
  charge: ['CHARGE', 'charge'],
  charge_failure: ['CHARGE_FAILURE', 'refund', 'charge'],
  partial_capture_reversal: ['UNCAPTURED', 'refund'],
  refund: ['REFUND', 'refund'],
  refund_failure: ['REFUND_FAILURE', 'refund'],
  dispute: ['DISPUTE_WITHDRAWAL', 'dispute'],
  dispute_reversal: ['DISPUTE_REINSTATEMENT', 'dispute'],
  payout: ['PAYOUT', 'payout'],
  payout_reversal: ['PAYOUT_REVERSAL', 'payout'],
  topup: ['TOP_UP', 'topup'],
  topup_reversal: ['TOP_UP_REVERSAL', 'topup'],
  fee: ['FEE'],
  network_cost: ['FEE'],
  stripe_fee: ['FEE'],
  stripe_fx_fee: ['FEE'],
  tax: ['TAX'],
  tax_fee: ['TAX'],
  currency_conversion: ['CONVERSION'],
  advance: ['ADVANCE'],
  advance_funding: ['ADVANCE'],
  reserve_hold: ['RESERVE'],
  reserve_release: ['RESERVE'],
  reserved_funds: ['RESERVE'],
  risk_reserved_funds: ['RESERVE'],
  payment_network_reserve_hold: ['RESERVE'],
  payment_network_reserve_release: ['RESERVE'],
  payout_minimum_balance_hold: ['RESERVE'],
  payout_minimum_balance_release: ['RESERVE'],
};

export const NO_SOURCE: Omit<OfSource, 'groupId'> = {
  chargeId: null,
  ordinal: 1,
  sourceAmount: null,
  sourceCurrency: null,
  arrivesOn: null,
  destination: null,
};

const TAXES = ['tax', 'withheld_tax'];

/** Takes one whose `source` is expanded. */
export function readBalanceTransaction(item: Stripe.BalanceTransaction): Facts {
  const kind = kindOf(item);
  return {
    stripeId: item.id,
    type: item.type,
    kind,
    sourceId: idOf(item.source),
    // Any other's may name a payer.
    description: kind === 'FEE' || kind === 'TAX' ? optionalText(item.description) : null,
    occurredAt: new Date(item.created * 1000),
    groupId: item.id,
    ...NO_SOURCE,
    ...readSource(item, kind),
    ...readAmounts(item),
  };
}

function kindOf(item: Stripe.BalanceTransaction): Kind {
  if (item.balance_type !== 'payments') return 'OTHER_BALANCE';
  const [kind = 'OTHER', ...sources] = KINDS[item.reporting_category] ?? KINDS[item.type] ?? [];
  const object = typeof item.source === 'object' ? item.source?.object : undefined;
  if (sources.length > 0 && !sources.some((each) => each === object)) return 'OTHER';
  // Unless the payment was by card, a refund and its failure have the same type.
  return kind === 'REFUND' && item.amount > 0 ? 'REFUND_FAILURE' : kind;
}

function readSource(item: Stripe.BalanceTransaction, kind: Kind): Partial<OfSource> {
  const { source } = item;
  if (!source || typeof source === 'string') return {};
  switch (source.object) {
    case 'charge':
      return { ...ofPayment(source.payment_intent, source.id), ...ofCustomer(source.amount_captured, source.currency) };
    case 'refund':
      return {
        ...ofPayment(source.payment_intent, idOf(source.charge) ?? source.id),
        ...ofCustomer(source.amount, source.currency),
      };
    case 'dispute':
      return {
        ...ofPayment(source.payment_intent, idOf(source.charge) ?? source.id),
        ordinal: ordinalIn(source, item),
      };
    case 'payout':
      return {
        groupId: source.id,
        // Stripe gives a day as its midnight in UTC.
        arrivesOn: kind === 'PAYOUT' ? dayIn('UTC', new Date(source.arrival_date * 1000)) : null,
        destination: idOf(source.destination),
      };
    case 'topup':
      return {
        groupId: source.id,
        arrivesOn: kind === 'TOP_UP' ? dayIn('UTC', new Date(source.created * 1000)) : null,
      };
    default:
      return {};
  }
}

function ofPayment(intent: string | { id: string } | null, chargeId: string): Partial<OfSource> {
  return { chargeId, groupId: idOf(intent) ?? chargeId };
}

function ofCustomer(amount: number, currency: string): Partial<OfSource> {
  const told = fromStripeUnits(BigInt(amount), currency);
  return told ? { sourceAmount: told.amount, sourceCurrency: told.currency } : {};
}

/** As the dispute's events count. */
function ordinalIn(dispute: Stripe.Dispute, { id, amount }: Stripe.BalanceTransaction): number {
  const alike = dispute.balance_transactions
    .filter((other) => Math.sign(other.amount) === Math.sign(amount))
    .sort((left, right) => left.created - right.created);
  return alike.findIndex((other) => other.id === id) + 1 || alike.length + 1;
}

function readAmounts({ currency: stripeCurrency, ...item }: Stripe.BalanceTransaction): Amounts {
  const taxes = item.fee_details.filter(({ type }) => TAXES.includes(type));
  const given = { amount: BigInt(item.amount), fee: BigInt(item.fee), tax: sum(taxes, (each) => BigInt(each.amount)) };
  const [amount, fee, tax] = Object.values(given).map((units) => fromStripeUnits(units, stripeCurrency));
  return amount && fee && tax
    ? { stripeCurrency, ...amount, fee: fee.amount, tax: tax.amount }
    : { stripeCurrency, currency: null, ...given };
}

function idOf(reference: string | { id: string } | null): string | null {
  return typeof reference === 'string' ? reference : (reference?.id ?? null);
}

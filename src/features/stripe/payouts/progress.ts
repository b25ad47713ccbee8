import type { Snapshot } from '../../../platform/writer/event.entity';
import type { Kind, StripeBalanceTransaction } from './balance-transaction.entity';

/** What became of a balance transaction when it was last judged. */
export type Progress = Pick<
  StripeBalanceTransaction,
  'status' | 'reason' | 'message' | 'arrivedIn' | 'recordKey' | 'recorded' | 'dueOn'
>;

export const BOOKED: Progress = {
  status: 'BOOKED',
  reason: null,
  message: null,
  arrivedIn: null,
  recordKey: null,
  recorded: 0n,
  dueOn: null,
};

const NAMES: Record<Kind, string> = {
  CHARGE: 'charge',
  CHARGE_FAILURE: 'failed charge',
  UNCAPTURED: 'uncaptured amount',
  REFUND: 'refund',
  REFUND_FAILURE: 'failed refund',
  DISPUTE_WITHDRAWAL: 'dispute',
  DISPUTE_REINSTATEMENT: 'dispute reversal',
  PAYOUT: 'payout',
  PAYOUT_REVERSAL: 'returned payout',
  TOP_UP: 'top-up',
  TOP_UP_REVERSAL: 'returned top-up',
  FEE: 'fee',
  TAX: 'tax',
  RESERVE: 'reserve',
  CONVERSION: 'conversion',
  ADVANCE: 'advance',
  OTHER: 'transaction',
  OTHER_BALANCE: 'transaction',
};

/** For the ledger, by the id that Stripe's dashboard shows. */
export function describe({ kind, groupId, sourceId, stripeId, description }: StripeBalanceTransaction): string {
  const name = `Stripe ${NAMES[kind]} ${kind === 'CHARGE' ? groupId : (sourceId ?? stripeId)}`;
  return description ? `${name}: ${description}` : name;
}

export function snapshotOf({ id, stripeId, kind, sourceId }: StripeBalanceTransaction): Snapshot {
  return { id, stripeId, kind, sourceId };
}

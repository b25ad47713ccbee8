import type { Snapshot } from '../../platform/writer/event.entity';
import { Payment } from './payment.entity';
import type { Refund } from './refund.entity';

/** Stored by position: only append to these lists. */
export const PAYMENT_SNAPSHOT = {
  idPrefix: Payment.idPrefix,
  fields: ['customerId', 'currency', 'receivedOn', 'externalId', 'reversedOn'],
  amounts: ['amount', 'amountUnapplied', 'amountRefunded', 'amountReversed'],
} as const;

export function refundSnapshot(
  { id, paymentId, customerId, currency, amount, refundedOn, externalId, reason }: Refund,
  details: object,
): Snapshot {
  return {
    id,
    paymentId,
    customerId,
    currency,
    refundedOn,
    externalId,
    reason,
    ...details,
    amounts: { amount: String(amount) },
  };
}

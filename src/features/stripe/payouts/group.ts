import type { Kind, Readable, StripeBalanceTransaction } from './balance-transaction.entity';
import { isCharge } from './records';

const UNDONE_BY: Partial<Record<Kind, Kind>> = {
  CHARGE: 'CHARGE_FAILURE',
  REFUND: 'REFUND_FAILURE',
  PAYOUT: 'PAYOUT_REVERSAL',
  TOP_UP: 'TOP_UP_REVERSAL',
};

/** The balance transactions of one payment or payout that are to be booked, oldest first. */
export class Group {
  readonly items: Readable[];

  constructor(all: StripeBalanceTransaction[], startsAt: Date) {
    this.items = all
      .filter((item): item is Readable => item.currency !== null)
      .filter(
        ({ status, kind, occurredAt }) => status !== 'DISMISSED' && kind !== 'OTHER_BALANCE' && occurredAt >= startsAt,
      );
  }

  has(item: StripeBalanceTransaction): item is Readable {
    return this.items.some((each) => each === item);
  }

  /** Its failure or cancellation. */
  undoingOf(item: Readable): Readable | undefined {
    return this.items.find((other) => undoes(other, item));
  }

  /** What it undoes. */
  originalOf(item: Readable): Readable | undefined {
    return this.items.find((other) => undoes(item, other));
  }

  /** The first of the charge that it belongs to. */
  chargeOf({ chargeId }: Readable): Readable | undefined {
    return this.items.find((other) => isCharge(other) && other.chargeId === chargeId);
  }

  /** A charge's later captures, and the part of it that was never captured. */
  laterPartsOf(charge: Readable): Readable[] {
    return this.items.filter(
      (other) =>
        other !== charge && (isCharge(other) || other.kind === 'UNCAPTURED') && this.chargeOf(other) === charge,
    );
  }

  /** Whether some attempt at this payment has not failed. */
  hasGoodCharge(): boolean {
    return this.items.some((item) => isCharge(item) && !this.undoingOf(item));
  }
}

function undoes(undoing: Readable, original: Readable): boolean {
  const link = isCharge(original) ? 'chargeId' : 'sourceId';
  return UNDONE_BY[original.kind] === undoing.kind && undoing[link] === original[link];
}

import type { Transaction } from '../../../platform/database/transaction';
import { indexBy, pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import { sum } from '../../../platform/values/decimal';
import { makeId, nextTick } from '../../../platform/values/ids';
import { netDebits } from '../../ledger/balances';
import { currenciesInUse } from '../../ledger/currencies-in-use';
import { STRIPE_CLEARING } from '../accounts';
import { type Amount, amountOf, fromStripeUnits } from '../amounts';
import { StripeEvent } from '../stripe-event.entity';
import { StripeBalanceTransaction } from './balance-transaction.entity';
import type { Balance } from './payout-settings.entity';

export interface Comparison {
  currency: Currency;
  atStripe: bigint;
  inLedger: bigint;
  notBooked: bigint;
  bookedSince: bigint;
  difference: bigint;
}

const NOT_BOOKED = `
  SELECT currency, sum(amount - fee)::bigint AS amount FROM stripe_balance_transactions
  WHERE tenant_id = $1 AND status IN ('RECEIVED', 'WAITING') AND transaction_id IS NULL AND currency IS NOT NULL
    AND occurred_at <= $2
  GROUP BY currency`;

/** Stripe's last balance beside the ledger's present one, in each currency that either has. */
export async function compareBalances(
  transaction: Transaction,
  balance: Balance,
  own: Currency,
): Promise<Comparison[]> {
  const at = new Date(balance.at);
  const atStripe = Object.entries(balance.amounts).flatMap(
    ([name, units]) => fromStripeUnits(BigInt(units), name) ?? [],
  );
  const [inUse, notBooked, bookedSince] = await Promise.all([
    currenciesInUse(transaction, own),
    transaction.query<Amount>(NOT_BOOKED, [transaction.tenantId, at]),
    findBookedSince(transaction, at),
  ]);
  const known = pluck([...atStripe, ...notBooked, ...bookedSince], 'currency');
  const currencies = [...new Set([...inUse, ...known])];
  const totals = await netDebits(
    transaction,
    currencies.map((currency) => ({ accountCode: STRIPE_CLEARING, currency })),
  );

  return currencies.flatMap((currency, index) => {
    const total = (amounts: Amount[]): bigint =>
      sum(amounts, (each) => (each.currency === currency ? each.amount : 0n));
    const inLedger = present(totals[index]);
    if (inLedger === 0n && !known.includes(currency)) return [];
    const figures = {
      atStripe: total(atStripe),
      inLedger,
      notBooked: total(notBooked),
      bookedSince: total(bookedSince),
    };
    const difference = figures.atStripe + figures.bookedSince - inLedger - figures.notBooked;
    return { currency, ...figures, difference };
  });
}

/** What later events have booked. That of a bank debit or a pending refund was in the balance before its event. */
async function findBookedSince(transaction: Transaction, at: Date): Promise<Amount[]> {
  // An event arrives after it happened, and its id tells when.
  const earliestId = makeId(StripeEvent.idPrefix, nextTick(0n, at) - 1n);
  const events = await transaction
    .select(StripeEvent)
    .andWhere("item.id > :earliestId AND item.occurredAt > :at AND item.status = 'BOOKED'", { earliestId, at })
    .getMany();
  const distinct = indexBy(events, ({ kind, objectId, ordinal }) => [kind, objectId, ordinal].join());
  for (const item of await transaction.findAll(StripeBalanceTransaction, 'groupId', pluck(events, 'paymentIntentId'))) {
    const { kind, groupId, sourceId, ordinal } = item;
    distinct.delete((kind === 'CHARGE' ? ['PAYMENT', groupId, ordinal] : [kind, sourceId, ordinal]).join());
  }
  return [...distinct.values()].flatMap((event) => {
    const told = amountOf(event);
    const isOut = event.kind === 'REFUND' || event.kind === 'DISPUTE_WITHDRAWAL';
    return told ? { ...told, amount: isOut ? -told.amount : told.amount } : [];
  });
}

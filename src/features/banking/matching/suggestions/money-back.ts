// Money out, as a payment that came back or was refunded.
import { daysApart } from '../../../../platform/values/dates';
import { describeMoney, toMoneyInput } from '../../../../platform/values/money';
import type { Arrival } from '../arrivals';
import type { Evidence } from './evidence';
import { isWithinPercent, MAX_FEE_PERCENT, type Proposal, type Reason } from './suggestion';

export function proposeMoneyBack(evidence: Evidence): Proposal[] {
  const { clues, account } = evidence;
  return evidence.arrivals
    .filter(
      ({ accountCode, postedCurrency }) => accountCode === account.accountCode && postedCurrency === account.currency,
    )
    .filter(({ reversedOn, receivedOn }) => !reversedOn && receivedOn <= clues.day)
    .flatMap((arrival) =>
      [asReturn(evidence, arrival), asRefund(evidence, arrival)].flatMap((proposal) => proposal ?? []),
    );
}

function asReturn(evidence: Evidence, arrival: Arrival): Proposal | undefined {
  const { amount, charges, isReturn, instructed } = evidence.clues.part;
  const { currency } = evidence.account;
  const isConverted = arrival.currency !== currency;
  // The bank takes back what arrived, or all that was paid, and may add a fee.
  const excess = -amount - arrival.amount;
  const isWhole =
    -amount === arrival.postedAmount || (isConverted ? instructed?.amount === arrival.amount : excess === 0n);
  const fee = isWhole ? 0n : isConverted ? (charges ?? 0n) : excess;
  const mayHaveFee = isConverted ? isReturn : fee > 0n && (fee === charges || (isReturn && fee < arrival.amount));
  if (!isWhole && !mayHaveFee) return undefined;

  const charged = fee > 0n ? `, and the bank charges ${describeMoney(fee, currency)}` : '';
  return {
    ...about(evidence, arrival, [
      isWhole || fee === charges
        ? { code: 'AMOUNT', text: 'The payment had this amount.' }
        : { code: 'FEE', text: 'The difference may be a fee.' },
      isReturn && { code: 'RETURNED', text: 'The bank marks the line as a return.' },
    ]),
    kind: 'RETURN',
    summary: `${describe(evidence, arrival)} came back${charged}. Its invoices are due again.`,
    parts: {
      returns: [
        {
          paymentId: arrival.id,
          share: shareOf(evidence),
          fee: fee > 0n ? toMoneyInput({ amount: fee, currency }).amount : undefined,
        },
      ],
    },
  };
}

function asRefund(evidence: Evidence, arrival: Arrival): Proposal | undefined {
  const { amount, charges, isReturn, instructed } = evidence.clues.part;
  const { currency } = evidence.account;
  const stated = arrival.currency === currency ? { amount: -amount - (charges ?? 0n), currency } : instructed;
  // Where the bank does not say what it sent in the other currency, all of the credit is likeliest.
  const refunded = stated ?? { amount: arrival.amountUnapplied, currency: arrival.currency };
  if (isReturn || refunded.currency !== arrival.currency) return undefined;
  if (refunded.amount <= 0n || refunded.amount > arrival.amount - arrival.amountRefunded) return undefined;
  const worth = stated
    ? undefined
    : evidence.atDaysRate(-amount - (charges ?? 0n), refunded.currency, evidence.clues.day);
  if (worth !== undefined && !isWithinPercent(worth, refunded.amount, MAX_FEE_PERCENT)) return undefined;

  const isCredit = stated?.amount === arrival.amountUnapplied;
  const { doubt, ...rest } = about(evidence, arrival, [
    isCredit && { code: 'AMOUNT', text: "That much of the payment is the customer's credit." },
  ]);
  const reopens = refunded.amount > arrival.amountUnapplied;
  return {
    ...rest,
    kind: 'REFUND',
    summary: `${describe(evidence, arrival)} is refunded by ${describeMoney(refunded.amount, refunded.currency)}${reopens ? ', which reopens an invoice' : ''}.`,
    // The bank did not call it a return, so money that was owed back is likelier a refund.
    doubt: doubt + (reopens ? 5 : -1),
    parts: {
      refunds: [
        {
          paymentId: arrival.id,
          share: shareOf(evidence),
          amount: toMoneyInput(refunded),
          fee: charges ? toMoneyInput({ amount: charges, currency }).amount : undefined,
        },
      ],
    },
  };
}

function about(
  evidence: Evidence,
  arrival: Arrival,
  more: (Reason | false)[],
): Pick<Proposal, 'reasons' | 'customerId'> & { doubt: number } {
  // Among equals, the latest payment.
  const doubt = Math.min(daysApart(arrival.receivedOn, evidence.clues.day) / 100, 4);
  return { reasons: [...evidence.aboutPayment(arrival), ...more], customerId: arrival.customerId, doubt };
}

function describe(evidence: Evidence, { customerId, amount, currency, receivedOn }: Arrival): string {
  return `The payment of ${describeMoney(amount, currency)} from ${evidence.nameOf(customerId)} on ${receivedOn}`;
}

function shareOf({ clues, account }: Evidence): ReturnType<typeof toMoneyInput>['amount'] {
  return toMoneyInput({ amount: -clues.part.amount, currency: account.currency }).amount;
}

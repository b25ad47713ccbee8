import { indexBy, pluck, present } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import type { CurrencyAmount } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import type { RefundCorrectionInput } from './api/payment.inputs';
import type { RefundFailureInput } from './api/refund-at-bank.input';
import { type AtBank, atBankOf, refundAtBank, undone } from './at-bank';
import type { Step } from './history-steps';
import { paidOut } from './standing';

interface Arrivals {
  old: AtBank;
  corrected: AtBank;
}

/**
 * The steps, with what the bank did for each refund as the correction states it. If the payment turns out to have
 * arrived in another currency, its refunds hardly left in the old one, so those must be stated.
 */
export function withRefundsCorrected(steps: Step[], corrections: RefundCorrectionInput[], arrivals: Arrivals): Step[] {
  const refunds = indexBy(
    steps.filter(({ kind }) => kind === 'REFUND'),
    ({ documentId }) => documentId,
  );
  const stated = new Map<string | undefined, number>();
  corrections.forEach(({ refundId }, index) => {
    if (!refunds.has(refundId))
      throw new Refusal('NOT_FOUND', ['refunds', index, 'refundId'], 'This payment has no such refund.');
    stated.set(refundId, index);
  });

  const [was, is] = [arrivals.old.currency, arrivals.corrected.currency];
  const doubtful = [...refunds.values()].filter(
    ({ documentId, atBank }) => was !== is && atBank?.currency === was && !stated.has(documentId),
  );
  if (doubtful.length > 0) {
    const message = `The payment arrived in ${is}, but refunds are booked as leaving the account in ${was}. Say in refunds what left it for ${pluck(doubtful, 'documentId').join(', ')}.`;
    throw new Refusal('INVALID_INPUT', ['refunds'], message);
  }

  const corrected = new Map<string | undefined, AtBank>();
  const history = { arrival: arrivals.corrected, since: [] as AtBank[] };
  function correct(step: Step): Step {
    const { kind, documentId, movements } = step;
    const index = stated.get(documentId);
    if (index === undefined) return step;
    if (kind === 'REFUND') {
      const atBank = refundAtBank(refundedBy(movements), present(corrections[index]), history, ['refunds', index]);
      corrected.set(documentId, atBank);
      return { ...step, atBank };
    }
    // A failure that only undid the refund still does.
    const [before, back] = [present(refunds.get(documentId)?.atBank), present(step.atBank)];
    const undidIt = back.currency === before.currency && back.amount === -before.amount && back.fee === -before.fee;
    return undidIt ? { ...step, atBank: undone(present(corrected.get(documentId))) } : step;
  }

  return steps.map((asBooked) => {
    const step = correct(asBooked);
    if (refunds.has(step.documentId) && step.atBank) history.since.push(step.atBank);
    return step;
  });
}

/** The steps, with what came back of each failed refund as the correction states it. Correct the refunds first. */
export function withFailuresCorrected(steps: Step[], corrections: RefundFailureInput[]): Step[] {
  const byName = indexBy(steps, ({ kind, documentId = '' }) => `${kind} ${documentId}`);
  const corrected = new Map<Step, Step>();
  corrections.forEach((correction, index) => {
    const path = ['failedRefunds', index];
    const failure = byName.get(`REFUND_FAILURE ${correction.refundId}`);
    if (!failure) throw new Refusal('NOT_FOUND', [...path, 'refundId'], 'This payment has no such failed refund.');
    const { movements, atBank } = present(byName.get(`REFUND ${correction.refundId}`));
    const earlier = present(atBank);
    const expected = { usual: undone(earlier), earlier, path };
    corrected.set(failure, { ...failure, atBank: atBankOf(refundedBy(movements), correction, expected) });
  });
  return steps.map((step) => corrected.get(step) ?? step);
}

function refundedBy(movements: Step['movements']): CurrencyAmount {
  return { amount: sum(movements, paidOut), currency: present(movements[0]).currency };
}

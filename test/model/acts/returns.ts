import type { Reply } from '../../support/firm';
import { agree } from '../clerk';
import type { BankRefund } from '../outside/bank';
import type { Scene } from '../scene';
import { least } from '../units';
import { refundTransfer, transferOf } from './banking';
import { canBeCredited, creditInvoice, pickInvoice } from './billing';
import { isConverted, statedLine } from './statement-lines';
import { catchUpWithStripe, refundable } from './cards';

/** A paid sale is credited, and the money goes back from any payment that paid it. The customer then owes nothing. */
export async function takeBackSale(scene: Scene) {
  const { clerk, dice, stripe } = scene;
  await catchUpWithStripe(scene);
  const invoice = await pickInvoice(scene, (each) => each.status === 'PAID' && canBeCredited(each));
  if (!invoice) return;
  const shareOf = ({ allocations }: Reply) => allocations.find((each: Reply) => each.invoice.id === invoice.id)?.amount;
  const payers = (await clerk.latest('payments')).filter(shareOf);
  const payment = dice.chance(60) ? payers[0] : dice.pick(payers);
  const transfer = payment && transferOf(scene, payment.id);
  const charge =
    payment && stripe.charges.find((each) => each.id === scene.referenceOf(payment) && refundable(each) > 0n);
  if (!transfer && !charge) return;

  let paidBack: BankRefund | undefined;
  const withRefund = (amount: bigint) => {
    const line = scene.bank.quoteRefund(transfer, amount, scene.today);
    paidBack = { reference: dice.name('refund-'), amount, line };
    return { paymentId: payment.id, externalId: paidBack.reference, ...statedLine(line, transfer) };
  };
  const refund = transfer && dice.chance(50) ? withRefund : undefined;
  const note = await creditInvoice(
    scene,
    invoice,
    scene.today,
    refund,
    shareOf(payment) < invoice.amountPaid ? 'AMOUNT_TOO_LARGE' : undefined,
  );
  clerk.note('a refused credit note with a refund', refund && !note);
  if (!note) return;
  const amount = least<bigint>(note.total, shareOf(payment));
  if (paidBack) {
    scene.bank.refund(transfer, paidBack, scene.today);
    const { refunds } = await clerk.firm.read('Payment', payment.id, 'refunds(first: 1) { nodes { id } }');
    scene.refundIds.set(paidBack, refunds.nodes[0].id);
    clerk.note('a credit note with a refund');
    clerk.note('a credit note with a converted refund', isConverted(transfer));
  } else if (transfer) await refundTransfer(scene, transfer, amount, scene.today);
  else {
    stripe.refund(charge, amount);
    scene.openCharges.add(charge);
    await catchUpWithStripe(scene);
  }
  agree('Due after a credit note and its refund', (await clerk.invoice(invoice.id)).amountDue, 0n);
  clerk.note('a sale with several payments, taken back', payers.length > 1);
}

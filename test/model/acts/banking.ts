import type { Reply } from '../../support/firm';
import { agree, INVOICE, plain } from '../clerk';
import { BANK_ACCOUNTS, plainLine, refunded, type Transfer } from '../outside/bank';
import { debtOf, EXCHANGED, FEES, REFUNDS_OWED } from '../outside/facts';
import { type Entry, isSameParty, type Scene } from '../scene';
import { least, most, shift, toMoney, total } from '../units';
import { pickInvoice } from './billing';
import { isConverted, statedLine, statedReturn } from './statement-lines';

type Typed = Omit<Entry, 'paymentId' | 'postedOn'>;

function isWrong(entry: Entry, transfer: Transfer) {
  const fields = ['customerId', 'accountCode', 'amount', 'day', 'line'] as const;
  return fields.some((field) => entry[field] !== transfer[field]);
}

/** Everything that a wrong or late entry puts off, until `end`. */
function doubt({ clerk }: Scene, transfer: Transfer, entry: Typed, start: string, end: string) {
  const names = [transfer, entry].flatMap((each) => [each.accountCode, debtOf(each)]);
  for (const currency of new Set([transfer.currency, transfer.line.currency]))
    clerk.doubt(currency, [...names, 'collected', REFUNDS_OWED, FEES, EXCHANGED], start, end);
}

function mistype(scene: Scene, transfer: Transfer, invoiceIds: string[]): Typed {
  const { dice, customerIds } = scene;
  const { currency, amount, line } = transfer;
  const slips = [
    { amount: most(refunded(transfer) + line.fee + 1n, dice.upTo(amount * 2n)) },
    (line.fee > 0n || isConverted(transfer)) && { line: plainLine(currency, amount) },
    { line: { ...line, change: line.change + dice.amount(), fee: BigInt(dice.below(2)) * (amount / 2n) } },
    { day: scene.openDay() },
    { accountCode: BANK_ACCOUNTS.find((code) => code !== transfer.accountCode) },
    transfer.refunds.length === 0 && {
      customerId: customerIds.find((id) => id !== transfer.customerId),
      invoiceIds: [],
    },
  ];
  return { ...transfer, invoiceIds, ...dice.pick(slips) } as Typed;
}

function paymentInput({ reference }: Transfer, typed: Typed) {
  const { customerId, accountCode, amount, currency, invoiceIds, line } = typed;
  return {
    externalId: reference,
    customerId,
    accountCode,
    amount: toMoney(amount, currency),
    invoiceIds,
    ...statedLine(line, typed),
  };
}

function entered(scene: Scene, transfer: Transfer, typed: Typed, paymentId: string, postedOn: string) {
  const { clerk, entries, today } = scene;
  // Money did arrive, so only a closed period can keep it from its day.
  if (typed.day > clerk.closedThrough) agree('The day of a payment', postedOn, typed.day);
  doubt(scene, transfer, typed, typed.day, postedOn);
  // It may have waited as credit until its invoices could take it.
  clerk.posted(typed, today);
  entries.set(transfer, { ...typed, paymentId, postedOn });
}

async function record(scene: Scene, transfer: Transfer, typed: Typed, replacesPaymentId?: string) {
  const { clerk } = scene;
  const input = { ...paymentInput(transfer, typed), replacesPaymentId };
  const { payment, day } = await clerk.enterFrom(typed.day, typed, 'recordPayment', 'receivedOn', input);
  entered(scene, transfer, typed, payment.id, day);

  const { amountUnapplied } = await clerk.payment(payment.id);
  for (const invoiceId of amountUnapplied > 0n ? typed.invoiceIds : []) {
    const { amountDue, amountWrittenOff } = await clerk.invoice(invoiceId);
    agree('Unpaid on an invoice named by money that became credit', amountDue + amountWrittenOff, 0n);
  }
}

async function reverse(scene: Scene, transfer: Transfer, day: string, stated = {}) {
  const entry = scene.entries.get(transfer)!;
  const input = { paymentId: entry.paymentId, reason: 'See the bank statement', ...stated };
  entry.reversedOn = (await scene.clerk.enterFrom(day, entry, 'reversePayment', 'effectiveOn', input)).day as string;
  await scene.clerk.blunder('ALREADY_REVERSED', 'reversePayment', input);
  doubt(scene, transfer, entry, day, entry.reversedOn);
}

/** Reverses an entry, today or under its own day if it can, and enters the transfer again. */
async function reverseAndReplace(scene: Scene, transfer: Transfer, entry: Entry, typed: Typed) {
  const { clerk, customerIds, dice } = scene;
  if (!entry.reversedOn) await reverse(scene, transfer, dice.pick([entry.postedOn, scene.today]));
  const input = { ...paymentInput(transfer, typed), replacesPaymentId: entry.paymentId };
  await clerk.blunder('DUPLICATE_EXTERNAL_ID', 'recordPayment', { ...input, replacesPaymentId: undefined }, 10);
  if (refunded(transfer) > 1n) {
    await clerk.blunder('INVALID_INPUT', 'recordPayment', {
      ...input,
      amount: toMoney(refunded(transfer) - 1n, transfer.currency),
      fee: null,
    });
    await clerk.blunder('INVALID_INPUT', 'recordPayment', {
      ...input,
      invoiceIds: [],
      customerId: customerIds.find((id) => id !== transfer.customerId),
    });
  }
  await record(scene, transfer, typed, entry.paymentId);

  // A replacement that comes before the reversal clears the slip from every open day.
  const isBackdated = scene.entries.get(transfer)!.postedOn < entry.reversedOn!;
  const firstOpenDay = clerk.closedThrough && shift(clerk.closedThrough, 1);
  doubt(scene, transfer, entry, entry.postedOn, isBackdated ? firstOpenDay : entry.reversedOn!);
  clerk.note('a replacement dated before its reversal', isBackdated && entry.postedOn < entry.reversedOn!);
}

async function correctInOneStep(scene: Scene, transfer: Transfer, entry: Entry, typed: Typed) {
  const { customerId, amount, accountCode } = paymentInput(transfer, typed);
  const input = {
    ...{ paymentId: entry.paymentId, customerId, amount, accountCode },
    ...(typed.line !== entry.line && statedLine(typed.line, typed)),
    refunds: typed.line.currency === entry.line.currency ? undefined : await restateRefunds(scene, transfer, entry),
  };
  const { payment, day } = await scene.clerk.enterFrom(typed.day, typed, 'correctPayment', 'receivedOn', input);
  doubt(scene, transfer, entry, entry.postedOn, payment.replaces.reversedOn);
  scene.clerk.posted(entry, payment.replaces.reversedOn);
  scene.clerk.note('a correction of a slip in a closed period', entry.postedOn <= scene.clerk.closedThrough);
  scene.clerk.note(
    'a correction under the day of the slip',
    payment.replaces.reversedOn === entry.day && entry.day < scene.today,
  );
  entered(scene, transfer, typed, payment.id, day);
}

/** The books ask for these when the currency that arrived changes. */
async function restateRefunds({ clerk, refundIds }: Scene, transfer: Transfer, { paymentId }: Entry) {
  const { refunds } = await clerk.firm.read('Payment', paymentId, 'refunds(first: 250) { nodes { id } }');
  const restated = transfer.refunds
    .map((refund) => ({ refundId: refundIds.get(refund), ...statedLine(refund.line!, transfer) }))
    .filter(({ refundId }) => refunds.nodes.some(({ id }: Reply) => id === refundId));
  clerk.note('a corrected currency, with refunds', restated.length);
  return restated;
}

async function correct(scene: Scene, transfer: Transfer, { slipsAgain = false } = {}) {
  const { clerk, dice } = scene;
  const entry = scene.entries.get(transfer)!;
  const invoiceIds = isSameParty(entry, transfer) ? entry.invoiceIds : [];
  const typed = slipsAgain ? mistype(scene, transfer, invoiceIds) : { ...transfer, invoiceIds };
  await dice.pick([reverseAndReplace, correctInOneStep])(scene, transfer, entry, typed);
  // The refunds change hands on the days of the correction.
  if (transfer.refunds.length > 0)
    doubt(scene, transfer, entry, least(entry.day, least(typed.day, transfer.day)), scene.today);

  for (const field of ['amount', 'day', 'accountCode', 'customerId', 'line'] as const)
    clerk.note(`a corrected ${field}`, entry[field] !== transfer[field]);
  clerk.note('a corrected payment with refunds', refunded(transfer));
}

function uncorrected({ entries }: Scene) {
  return [...entries]
    .filter(([transfer, entry]) => !transfer.hasBounced && (entry.reversedOn ?? isWrong(entry, transfer)))
    .map(([transfer]) => transfer);
}

export async function correctEverything(scene: Scene) {
  for (const transfer of uncorrected(scene)) await correct(scene, transfer);
}

/** Pays money back, and enters that. Only a slip that stands in the way is corrected first. */
export async function refundTransfer(
  scene: Scene,
  transfer: Transfer,
  amount: bigint,
  day: string,
  invoiceId?: string,
) {
  const { bank, clerk, dice, entries } = scene;
  const typed = entries.get(transfer)!;
  const line = bank.quoteRefund(transfer, amount, day);
  const lacksFee = line.feeReturned > typed.line.fee;
  if (typed.reversedOn || !isSameParty(typed, transfer) || typed.amount < refunded(transfer) + amount || lacksFee)
    await correct(scene, transfer);
  const entry = entries.get(transfer)!;
  const refund = { reference: dice.name('refund-'), amount, line };
  const input = {
    paymentId: entry.paymentId,
    externalId: refund.reference,
    amount: toMoney(amount, transfer.currency),
    ...statedLine(line, transfer),
  };
  if (isConverted(entry)) await clerk.blunder('INVALID_INPUT', 'refundPayment', { ...input, paidOut: null });
  const tooMuch = toMoney(entry.amount - refunded(transfer) + 1n, transfer.currency);
  await clerk.blunder('AMOUNT_TOO_LARGE', 'refundPayment', { ...input, amount: tooMuch }, 10);

  bank.refund(transfer, refund, day);
  const made = await clerk.enterFrom(day, transfer, 'refundPayment', 'refundedOn', { ...input, invoiceId });
  scene.refundIds.set(refund, made.refund.id);
  doubt(scene, transfer, entry, day, made.day);
  await clerk.blunder('DUPLICATE_EXTERNAL_ID', 'refundPayment', input, 10);
  clerk.note('a converted refund', isConverted(transfer));
  clerk.note('a fee given back', line.feeReturned);
}

export function transferOf({ entries }: Scene, paymentId: string) {
  return [...entries].find(([transfer, entry]) => entry.paymentId === paymentId && !isWrong(entry, transfer))?.[0];
}

async function pickPayment({ clerk, dice }: Scene, suits: (payment: Reply) => unknown) {
  return dice.recent((await clerk.latest('payments')).filter(suits));
}

export async function transfer(scene: Scene) {
  const { bank, clerk, dice } = scene;
  const unpaid = (await clerk.latest('invoices')).filter((each) => each.amountDue + each.amountWrittenOff > 0n);
  const invoice = dice.recent(unpaid);
  if (!invoice) return;
  const { customerId, currency, amountDue, amountWrittenOff } = invoice;
  const others = unpaid.filter((each) => each !== invoice && isSameParty(each, invoice) && dice.chance(70));
  const invoiceIds = dice.chance(12) ? [] : [invoice, ...others].map(({ id }) => id);
  const owed = total([invoice, ...others].map((each) => each.amountDue + each.amountWrittenOff));
  const amount = dice.upTo(owed) + (dice.chance(25) ? dice.amount() : 0n);
  const [reference, accountCode, day] = [dice.name('bank-'), dice.pick(BANK_ACCOUNTS), scene.openDay()];
  const transfer = bank.receive({ customerId, currency, amount, reference, accountCode, day });
  const typed = dice.chance(40) ? mistype(scene, transfer, invoiceIds) : { ...transfer, invoiceIds };
  const foreign = unpaid.find((each) => each.customerId !== customerId && each.currency === currency);
  if (foreign)
    await clerk.blunder(
      'INVALID_INPUT',
      'recordPayment',
      paymentInput(transfer, { ...transfer, invoiceIds: [foreign.id] }),
    );
  await record(scene, transfer, typed);
  await clerk.blunder('DUPLICATE_EXTERNAL_ID', 'recordPayment', paymentInput(transfer, typed), 10);
  clerk.note('several payments for one invoice', typed.invoiceIds.length && invoice.amountPaid);
  clerk.note('a paid write-off', typed.invoiceIds.length && amountWrittenOff && typed.amount > amountDue);
}

export async function settle(scene: Scene) {
  const { bank, clerk, dice } = scene;
  const invoice = await pickInvoice(scene, ({ amountDue }) => amountDue > 0n);
  if (!invoice) return;
  const { id: invoiceId, customerId, currency, amountDue: amount } = invoice;
  await clerk.blunder('AMOUNT_MISMATCH', 'settleInvoice', { invoiceId, amount: toMoney(amount + 1n, currency) });
  await clerk.blunder('CURRENCY_MISMATCH', 'settleInvoice', {
    invoiceId,
    amount: toMoney(amount, currency === 'USD' ? 'JPY' : 'USD'),
  });
  const [reference, accountCode, day] = [dice.name('bank-'), dice.pick(BANK_ACCOUNTS), scene.openDay()];
  const isSettled = dice.chance(60);
  const transfer = bank.receive({ customerId, currency, amount, reference, accountCode, day }, { isWhole: isSettled });
  const receipt = { externalId: reference, accountCode, receivedOn: day };
  const exact = toMoney(amount, currency);
  const allocations = [{ invoiceId, amount: exact.amount }];
  const { payment } = await (isSettled
    ? clerk.enter('settleInvoice', { ...receipt, invoiceId })
    : clerk.enter('recordPayment', {
        ...receipt,
        customerId,
        amount: exact,
        allocations,
        ...statedLine(transfer.line, transfer),
      }));
  entered(scene, transfer, { ...transfer, invoiceIds: [invoiceId] }, payment.id, day);
  const code = invoice.amountWrittenOff > 0n ? 'INVALID_INVOICE_STATUS' : 'INVOICE_ALREADY_PAID';
  await clerk.blunder(code, 'settleInvoice', { invoiceId }, 40);
}

/** Money comes in on account, and the clerk has a bad day. */
export async function enterSlips(scene: Scene) {
  const { bank, dice, today: day } = scene;
  for (let count = 0; count < 4; count++) {
    const arrival = { amount: dice.amount(), reference: dice.name('bank-'), accountCode: 'cash', day };
    const transfer = bank.receive({ ...scene.party(), ...arrival });
    await record(scene, transfer, mistype(scene, transfer, []));
  }
}

/** Every customer pays what is due on every invoice, and the bank takes its part as usual. */
export async function collectEverything(scene: Scene) {
  const { bank, clerk, dice, today: day } = scene;
  for (const { id, customerId, currency, amountDue: amount } of plain(await clerk.firm.list('invoices', INVOICE))) {
    if (amount === 0n) continue;
    const transfer = bank.receive({
      customerId,
      currency,
      amount,
      reference: dice.name('bank-'),
      accountCode: 'cash',
      day,
    });
    await clerk.enter('recordPayment', paymentInput(transfer, { ...transfer, invoiceIds: [id] }));
  }
}

/** Other things may happen between the reversal and the new entry. */
export async function noticeSlip(scene: Scene) {
  const transfer = scene.dice.pick(uncorrected(scene));
  const entry = scene.entries.get(transfer);
  if (!entry) return;
  if (!entry.reversedOn && scene.dice.chance(40)) await reverse(scene, transfer, entry.postedOn);
  else await correct(scene, transfer, { slipsAgain: scene.dice.chance(25) });
}

export async function refund(scene: Scene) {
  const transfer = scene.dice.recent(
    scene.bank.transfers.filter((each) => !each.hasBounced && refunded(each) < each.amount),
  );
  if (transfer)
    await refundTransfer(
      scene,
      transfer,
      scene.dice.upTo(transfer.amount - refunded(transfer)),
      scene.day(transfer.lastDay),
    );
}

export async function refundForOneInvoice(scene: Scene) {
  const { clerk, dice } = scene;
  const payment = await pickPayment(scene, ({ id, allocations }) => allocations.length > 1 && transferOf(scene, id));
  if (!payment) return;
  const share = dice.pick<Reply>(payment.allocations);
  const others = ({ allocations }: Reply) =>
    allocations.filter(({ invoice }: Reply) => invoice.id !== share.invoice.id);
  await refundTransfer(scene, transferOf(scene, payment.id)!, dice.upTo(share.amount), scene.today, share.invoice.id);
  agree('What the other invoices keep', others(await clerk.payment(payment.id)), others(payment));
  clerk.note('a refund that names its invoice');
}

export async function failRefund(scene: Scene) {
  const { bank, clerk, dice } = scene;
  const transfer = dice.recent(bank.transfers.filter((each) => refunded(each) > 0n));
  if (!transfer) return;
  const refund = dice.pick(transfer.refunds.filter(({ hasFailed }) => !hasFailed));
  const day = scene.day(transfer.lastDay);
  const line = bank.failRefund(transfer, refund, day);
  const input = { refundId: scene.refundIds.get(refund), ...statedReturn(line, transfer) };
  const made = await clerk.enterFrom(day, transfer, 'failRefund', 'effectiveOn', input);
  clerk.posted(transfer, scene.today);
  doubt(scene, transfer, scene.entries.get(transfer)!, day, made.day);
  await clerk.blunder('ALREADY_REVERSED', 'failRefund', input);
  clerk.note('a failed refund at a new rate', isConverted(transfer) && !line.isRecall);
  clerk.note('a failed refund of a reversed payment', scene.entries.get(transfer)!.reversedOn);
}

export async function bounce(scene: Scene) {
  const transfer = scene.dice.recent(scene.bank.transfers.filter(({ hasBounced }) => !hasBounced));
  if (!transfer) return;
  if (uncorrected(scene).includes(transfer)) await correct(scene, transfer);
  const day = scene.day(transfer.lastDay);
  const line = scene.bank.bounce(transfer, day);
  await reverse(scene, transfer, day, statedReturn(line, transfer));
  scene.clerk.note(line.isRecall ? 'a recalled conversion' : 'a bounce at a new rate', isConverted(transfer));
  scene.clerk.note('a bounce after a refund', refunded(transfer));
}

export async function allocate(scene: Scene) {
  const { clerk, dice } = scene;
  const payment = await pickPayment(scene, ({ amountUnapplied }) => amountUnapplied > 0n);
  const invoice = payment && (await pickInvoice(scene, (each) => each.amountDue > 0n && isSameParty(each, payment)));
  if (!invoice) return;
  const input = (amount: bigint) => ({
    paymentId: payment.id,
    allocations: [{ invoiceId: invoice.id, amount: toMoney(amount, invoice.currency).amount }],
  });
  await clerk.blunder(
    'AMOUNT_TOO_LARGE',
    'allocatePayment',
    input(least<bigint>(payment.amountUnapplied, invoice.amountDue + invoice.amountWrittenOff) + 1n),
  );
  const amount = dice.upTo(least<bigint>(payment.amountUnapplied, invoice.amountDue));
  await clerk.enterFrom(scene.day(), invoice, 'allocatePayment', 'effectiveOn', input(amount));
  agree('Due after an allocation', (await clerk.invoice(invoice.id)).amountDue, invoice.amountDue - amount);
}

/** The clerk names only the invoice. The customer's credit, wherever it lies, falls by what the invoice takes. */
export async function payFromCredit(scene: Scene) {
  const { clerk, dice } = scene;
  const payment = await pickPayment(scene, ({ amountUnapplied }) => amountUnapplied > 0n);
  const owedOn = (invoice: Reply): bigint => invoice.amountDue + invoice.amountWrittenOff;
  const invoice = payment && (await pickInvoice(scene, (each) => owedOn(each) > 0n && isSameParty(each, payment)));
  if (!invoice) return;
  const { id: invoiceId, customerId, currency } = invoice;
  const creditNow = async (): Promise<bigint> =>
    plain(await clerk.firm.read('Customer', customerId, `credit(currency: "${currency}") { minorUnits }`)).credit;
  const credit = await creditNow();
  const utmost = least(credit, owedOn(invoice));
  await clerk.blunder('AMOUNT_TOO_LARGE', 'applyCustomerCredit', { invoiceId, amount: toMoney(utmost + 1n, currency) });

  const amount = dice.chance(50) ? utmost : dice.upTo(utmost);
  const input = { invoiceId, ...(amount < utmost && { amount: toMoney(amount, currency) }) };
  const { amountApplied } = await clerk.enterFrom(scene.day(), invoice, 'applyCustomerCredit', 'effectiveOn', input);
  agree(
    'Applied, owed and left of the credit',
    [amountApplied, owedOn(await clerk.invoice(invoiceId)), await creditNow()],
    [amount, owedOn(invoice) - amount, credit - amount],
  );
}

export async function unallocate(scene: Scene) {
  const { clerk, dice } = scene;
  const payment = await pickPayment(scene, ({ allocations }) => allocations.length > 0);
  if (!payment) return;
  const { invoice, amount } = dice.pick<Reply>(payment.allocations);
  const input = { paymentId: payment.id, invoiceId: invoice.id };
  await clerk.enterFrom(scene.day(), payment, 'unallocatePayment', 'effectiveOn', input);
  agree(
    'Credit after an unallocation',
    (await clerk.payment(payment.id)).amountUnapplied,
    payment.amountUnapplied + amount,
  );
  await clerk.blunder('INVALID_INPUT', 'unallocatePayment', input);
}

import type { Reply } from '../../support/firm';
import { agree, money } from '../clerk';
import {
  atRate,
  exemptionAt,
  percentAt,
  PERCENTS,
  price,
  priceIncludingTax,
  REVENUE_ACCOUNTS,
  type Sale,
  TAX_RATES,
  totalOf,
} from '../outside/tax-office';
import type { Scene } from '../scene';
import { least, most, percentOf, shift, toMoney, withoutTax } from '../units';

export async function pickInvoice({ clerk, dice }: Scene, suits: (invoice: Reply) => unknown) {
  return dice.recent((await clerk.latest('invoices')).filter(suits));
}

export function canBeCredited(invoice: Reply) {
  return invoice.status !== 'CANCELLED' && invoice.amountCredited < invoice.total;
}

/** Whether nobody could object: it takes a part of what is left, and at each rate too. */
function isPlainlyFair(sale: Sale, lines: Reply[]) {
  const credited = price(
    lines.map(({ rate, credited, credit }) => ({ rate, price: credited + credit })),
    sale,
  );
  const isPartAtEachRate = TAX_RATES.every((rate) => {
    const [part, whole] = [credited, sale.charged].map((each) => atRate(rate, each)).map(({ base, tax }) => base + tax);
    return part! * (whole! - part!) >= 0n;
  });
  return (
    isPartAtEachRate && totalOf(credited) > totalOf(...sale.creditNotes) && totalOf(credited) < totalOf(sale.charged)
  );
}

/** Credits all that is left, or parts of some lines. Returns the note, unless it was refused. */
export async function creditInvoice(
  scene: Scene,
  invoice: Reply,
  day: string,
  refund?: (total: bigint) => object,
  tolerated?: string,
) {
  const { clerk, dice, taxOffice } = scene;
  const sale = taxOffice.sales.get(invoice.id)!;
  const request = (line: Reply, amount: bigint) => ({
    invoiceLineId: line.id,
    [sale.isGross ? 'gross' : 'net']: toMoney(amount, sale.currency).amount,
  });
  const lines = invoice.lines.map(({ id, rate, ...line }: Reply) => {
    const [price, credited] = [line.gross ?? line.net, line.grossCredited ?? line.netCredited];
    const [left, sign] = [price - credited, price < 0n ? -1n : 1n];
    const credit = left && dice.chance(sign > 0n ? 75 : 40) ? sign * dice.upTo(sign * left) : 0n;
    return { id, rate, price, credited, credit };
  });
  // The credit that would use up the invoice's total on one line, and leave the others as they are.
  const [first] = lines;
  const greedy = first.price > 0n && dice.chance(25) && partThatCredits(sale, lines);
  if (greedy) for (const line of lines) line.credit = line === first ? greedy : 0n;

  const parts = lines.filter(({ credit }: Reply) => credit).map((line: Reply) => request(line, line.credit));
  const isWhole = parts.length === 0 || (!greedy && dice.chance(25));
  const needsRate = scene.importsWithoutRate.has(sale.id);
  if (needsRate) await clerk.blunder('INVALID_INPUT', 'issueCreditNote', { invoiceId: sale.id }, 50);
  else if (first.price > 0n)
    await clerk.blunder(
      'AMOUNT_TOO_LARGE',
      'issueCreditNote',
      { invoiceId: sale.id, lines: [request(first, first.price - first.credited + 1n)] },
      10,
    );

  const taxPercent = scene.importsWithoutRate.get(sale.id);
  const priced = { invoiceId: sale.id, lines: isWhole ? undefined : parts, taxPercent };
  const input = { ...priced, refund: refund?.(await previewTotal(scene, priced)) };
  const {
    refusal,
    creditNote,
    day: issuedOn,
  } = await clerk.attemptFrom(day, sale, 'issueCreditNote', 'issuedOn', input);
  if (refusal) {
    const mayBeRefused = (!isWhole && (sale.isImported || !isPlainlyFair(sale, lines))) || refusal === tolerated;
    if (!mayBeRefused) agree('The refusal of a fair credit note', refusal, undefined);
    clerk.note(
      'a refused credit note on an invoice with a negative line',
      lines.some(({ price }: Reply) => price < 0n),
    );
    return undefined;
  }

  taxOffice.giveBack(sale, creditNote, issuedOn);
  // What it credits beyond the amount due is no bad debt after all.
  const forgiven = least<bigint>(most(BigInt(creditNote.total) - invoice.amountDue, 0n), invoice.amountWrittenOff);
  scene.facts.add(sale.currency, issuedOn, { 'bad-debt': -forgiven }, sale.day);
  const isCredited = totalOf(...sale.creditNotes) === totalOf(sale.charged);
  if (isWhole) agree('A note without lines credits everything', isCredited, true);
  else if (!sale.isImported)
    agree(
      'The note’s subtotal',
      creditNote.grossSubtotal ?? creditNote.subtotal,
      lines.reduce((sum: bigint, { credit }: Reply) => sum + credit, 0n),
    );

  const hasSeveralRates = new Set(lines.map(({ rate }: Reply) => rate)).size > 1;
  clerk.note(
    'an invoice with several rates, wholly credited in parts',
    isCredited && hasSeveralRates && sale.creditNotes.length > 1,
  );
  clerk.note(
    'a credited negative line',
    lines.some(({ price, credit }: Reply) => price < 0n && (credit || isWhole)),
  );
  clerk.note('a credited import with tax', sale.isImported && sale.charged.taxes.some(({ amount }) => amount));
  clerk.note('converted tax, wholly credited in parts', sale.rate && isCredited && sale.creditNotes.length > 1);
  clerk.note(
    'foreign tax from before there were rates, credited since',
    scene.hasRates &&
      !sale.rate &&
      !sale.isImported &&
      sale.currency !== scene.market.home &&
      creditNote.taxes.some(({ amount }: Reply) => amount),
  );
  clerk.note('gross prices, credited in part', sale.isGross && !isCredited);
  clerk.note(
    'a credited exemption',
    creditNote.taxes.some(({ rate }: Reply) => exemptionAt(rate)),
  );
  clerk.note(
    'a credited line with its own account',
    creditNote.lines.some((line: Reply) => line.accountCode === 'goods'),
  );
  clerk.note('a credited write-off', invoice.amountWrittenOff && creditNote.total > invoice.amountDue);
  return creditNote;
}

/** Any amount will do for a note that is going to be refused. */
async function previewTotal({ clerk }: Scene, input: object) {
  const query = `query ($input: CreditNotePricingInput!) { previewCreditNote(input: $input) { ${money('total')} } }`;
  const { data } = await clerk.firm.request(query, { input });
  return BigInt(data?.previewCreditNote.total.minorUnits ?? 1);
}

function partThatCredits(sale: Sale, [first, ...others]: Reply[]) {
  const rest = others.map(({ rate, credited }) => ({ rate, price: credited }));
  let [low, high]: [bigint, bigint] = [first.credited, first.price];
  while (low < high) {
    const part = (low + high) / 2n;
    if (totalOf(price([{ ...first, price: part }, ...rest], sale)) < totalOf(sale.charged)) low = part + 1n;
    else high = part;
  }
  return low - BigInt(first.credited);
}

/** Writes off some of what is due, or makes some of a write-off due again. */
function moveDebt(mutation: string, from: string, to: string) {
  return async (scene: Scene) => {
    const { clerk, dice } = scene;
    const invoice = await pickInvoice(scene, (each) => each[from] > 0n);
    if (!invoice) return;
    const { id: invoiceId, currency } = invoice;
    await clerk.blunder('AMOUNT_TOO_LARGE', mutation, { invoiceId, amount: toMoney(invoice[from] + 1n, currency) });
    const amount = dice.upTo(invoice[from]);
    const input = { invoiceId, amount: amount < invoice[from] ? toMoney(amount, currency) : undefined };
    await clerk.enterFrom(scene.day(), invoice, mutation, 'effectiveOn', input);
    const after = await clerk.invoice(invoiceId);
    agree(`${from} and ${to}`, [after[from], after[to]], [invoice[from] - amount, invoice[to] + amount]);
  };
}

function inventLine({ dice, pricingDice }: Scene, currency: string) {
  const quantity = dice.chance(25) ? -1 : 1 + dice.below(4);
  const unitPrice = dice.chance(4) ? 0n : dice.amount();
  const [discountPercent, percent] = [dice.pick([0, 0, 12.5]), dice.pick(PERCENTS)];
  const rate = percent === '0' ? pricingDice.pick(TAX_RATES.filter((each) => percentAt(each) === '0')) : percent;
  const full = percentOf(BigInt(Math.abs(quantity)) * unitPrice, String(100 - discountPercent));
  const discount = pricingDice.chance(20) ? least(full, 5n) : 0n;
  const input = {
    description: 'Work',
    quantity,
    unitPrice: toMoney(unitPrice, currency).amount,
    discountPercent,
    discountAmount: toMoney(discount, currency).amount,
    taxCategory: exemptionAt(rate),
    taxPercent: percent,
    accountCode: pricingDice.pick([null, ...REVENUE_ACCOUNTS]),
  };
  return { input, rate, price: BigInt(Math.sign(quantity)) * (full - discount) };
}

export async function sell(scene: Scene) {
  const { clerk, dice, pricingDice, taxOffice } = scene;
  const [party, feePercent, day] = [scene.party(), dice.pick(['0', '1.5']), scene.day()];
  const terms = { feePercent, isGross: pricingDice.chance(35) };
  const lines = dice.some(4, () => inventLine(scene, party.currency));
  const charged = price(lines, terms);
  const days = dice.pick([0, 1, 3, 30]);
  const draft = {
    ...party,
    platformFeePercent: feePercent,
    pricesIncludeTax: terms.isGross,
    ...(pricingDice.chance(30) ? { paymentTermsDays: days } : { dueOn: shift(scene.today, days) }),
    lines: lines.map(({ input }) => input),
  };
  if (totalOf(charged) < 0n) return clerk.blunder('INVALID_INPUT', 'createInvoice', draft, 100);

  const { id, lines: printed } = (await clerk.enter('createInvoice', draft)).invoice;
  charged.lines = lines.map(({ input, price, rate }, index) => {
    const { net } = printed[index];
    const error = net - (terms.isGross ? withoutTax(price, percentAt(rate)) : price);
    agree('A line’s net is what rounding allows', error * error <= (terms.isGross ? 1n : 0n), true);
    return { net, accountCode: input.accountCode };
  });
  if (dice.chance(4)) return clerk.enter('cancelInvoice', { invoiceId: id });
  const sent = await clerk.enterFrom(day, party, 'sendInvoice', 'issuedOn', { invoiceId: id });
  charged.convertedTax = sent.invoice.convertedTax;
  taxOffice.charge({ id, ...party, ...terms, isImported: false, charged }, sent.day);
  await clerk.blunder('INVALID_INVOICE_STATUS', 'sendInvoice', { invoiceId: id }, 10);
}

export async function importSale(scene: Scene) {
  const { clerk, dice, taxOffice } = scene;
  const [party, gross, percent, namesRate] = [scene.party(), dice.amount(), dice.pick(PERCENTS), dice.chance(50)];
  const issuedOn = shift(scene.today, -10 - dice.below(110));
  const input = {
    customerId: party.customerId,
    number: dice.name('OLD-'),
    issuedOn,
    dueOn: shift(issuedOn, dice.below(20)),
    amountDue: toMoney(gross, party.currency),
    taxPercent: namesRate ? percent : undefined,
  };
  const todays = { ...input, effectiveOn: scene.today };
  await clerk.blunder('DATE_TOO_EARLY', 'importInvoices', { ...todays, dueOn: shift(issuedOn, -1) });
  const { invoice, day } = await clerk.enterFrom(scene.day(), party, 'importInvoices', 'effectiveOn', input);
  const charged = priceIncludingTax(gross, percent);
  taxOffice.charge({ id: invoice.id, ...party, feePercent: '0', isGross: false, isImported: true, charged }, day);
  if (!namesRate) scene.importsWithoutRate.set(invoice.id, percent);
  await clerk.blunder('DUPLICATE', 'importInvoices', todays);
}

export async function cancel(scene: Scene) {
  const { clerk, taxOffice } = scene;
  const invoice = await pickInvoice(scene, ({ status, total }) => status !== 'CANCELLED' && total > 0n);
  if (!invoice) return;
  const input = { invoiceId: invoice.id };
  if (invoice.amountDue < invoice.total) return clerk.blunder('INVALID_INVOICE_STATUS', 'cancelInvoice', input, 100);
  await clerk.enter('cancelInvoice', input);
  clerk.posted(invoice, scene.today);
  const sale = taxOffice.sales.get(invoice.id)!;
  taxOffice.cancel(sale, scene.today);
  clerk.note('a cancelled invoice with converted tax', sale.rate);
}

export async function credit(scene: Scene) {
  const invoice = await pickInvoice(scene, canBeCredited);
  if (invoice) await creditInvoice(scene, invoice, scene.day());
}

export const writeOff = moveDebt('writeOffInvoice', 'amountDue', 'amountWrittenOff');
export const undoWriteOff = moveDebt('undoWriteOff', 'amountWrittenOff', 'amountDue');

import { randomUUID } from 'node:crypto';
import { pdfText } from '../documents/pdf-text';
import { BUYER, bytesOf, eInvoiceOf, newSeller } from '../e-invoices/parties';
import type { Firm } from '../support/firm';
import { linkOf, openPage } from '../support/payment-page';
import { useWorld } from '../support/world';
import { uploadLogo } from '../uploads/images';

const world = useWorld();
let firm: Firm;
let customerId: string;
beforeEach(async () => {
  firm = await newSeller(world, { paymentInstructions: 'No cheques, please.' });
  customerId = (await firm.customer(BUYER)).id;
});

const eur = (amount: string) => ({ amount, currency: 'EUR' });

/** For EUR 1,000.00 and 19% tax. */
async function send(input: object = {}) {
  const invoice = await firm.invoice({ customerId, unitPrice: '1000', issuedOn: '2026-03-02', ...input });
  return { ...invoice, page: openPage(await linkOf(firm, invoice)) };
}

async function pay(amount: string, receivedOn: string, ...invoiceIds: string[]) {
  const input = { customerId, amount: eur(amount), receivedOn, externalId: randomUUID(), invoiceIds };
  return (await firm.mutate('recordPayment', input)).payment;
}

/** As it is read, whatever kind of space sets its figures apart. */
const plain = (value: unknown) => JSON.parse(JSON.stringify(value).replace(/[\u00a0\u202f]/g, ' '));
const viewOf = async ({ page }: { page: ReturnType<typeof openPage> }) => plain(await page.view());

test('a part-paid invoice shows what is left, how to pay it and what was received, and nothing else', async () => {
  const invoice = await send();
  const [first, second] = [await pay('100', '2026-03-05', invoice.id), await pay('90', '2026-04-01', invoice.id)];
  await firm.mutate('issueCreditNote', {
    invoiceId: invoice.id,
    lines: [{ invoiceLineId: invoice.lines[0].id, net: '200' }],
  });

  expect(await viewOf(invoice)).toEqual({
    invoiceId: invoice.id,
    language: 'en',
    title: 'Invoice INV-000001',
    seller: { name: 'Beispiel Software GmbH', email: 'rechnung@beispiel.example', logoPath: null },
    colors: { accent: expect.any(String), panel: expect.any(String), text: expect.any(String) },
    state: 'due',
    amountDue: ['Amount due', 'EUR 762.00'],
    canPayOnline: false,
    facts: [
      ['Bill to', 'Kunde AG'],
      ['Issue date', '2 March 2026'],
      ['Due date', '1 January 2999'],
      ['Total', 'EUR 1,190.00'],
      ['Paid', 'EUR 190.00'],
      ['Credited', 'EUR 238.00'],
    ],
    howToPay: {
      heading: 'How to pay',
      transfer: [
        ['Account holder', 'Beispiel Software GmbH'],
        ['IBAN', 'DE89 3704 0044 0532 0130 00'],
        ['BIC', 'COBADEFFXXX'],
        ['Reference', 'INV-000001'],
      ],
      instructions: 'No cheques, please.',
      code: { caption: 'Scan to pay', size: expect.any(Number), path: expect.any(String) },
    },
    payments: [
      { receivedOn: '1 April 2026', amount: 'EUR 90.00', receiptPath: `receipts/${second.id}` },
      { receivedOn: '5 March 2026', amount: 'EUR 100.00', receiptPath: `receipts/${first.id}` },
    ],
    eInvoices: [
      { format: expect.stringContaining('Peppol'), path: 'e-invoices/peppol.xml' },
      { format: 'XRechnung', path: 'e-invoices/xrechnung.xml' },
      { format: 'Factur-X', path: 'e-invoices/factur-x.pdf' },
    ],
  });
  expect(pdfText(await bytesOf(invoice.page.get('invoice.pdf')))).toContain('Amount due EUR 762.00');
  expect(await invoice.page.post('start')).toEqual({ status: 200 });
});

test.each([
  ['paid', 'settleInvoice', { externalId: 'in full' }],
  ['credited', 'issueCreditNote', {}],
  ['cancelled', 'cancelInvoice', {}],
])('a %s invoice says so, and asks for no money', async (state, mutation, input) => {
  const invoice = await send({ dueOn: '2026-03-16' });
  await firm.mutate(mutation, { invoiceId: invoice.id, ...input });
  expect(await viewOf(invoice)).toMatchObject({ state, amountDue: ['Amount due', 'EUR 0.00'], howToPay: null });
  expect(pdfText(await bytesOf(invoice.page.get('invoice.pdf')))).not.toContain('IBAN');
});

test("an invoice is overdue from the firm's next midnight, whether or not a worker has marked it", async () => {
  await firm.mutate('updateTenant', { timeZone: 'Europe/Berlin' });
  const link = await linkOf(firm, await send({ dueOn: '2998-01-15' }));
  let now = '2998-01-15T22:59:59Z';
  const page = openPage(link, await world.startServer({ clock: () => new Date(now) }));
  expect(await page.view()).toMatchObject({ state: 'due' });
  now = '2998-01-15T23:00:00Z';
  expect(await page.view()).toMatchObject({ state: 'overdue', howToPay: { heading: 'How to pay' } });
});

test.each([
  ['in part', eur('90')],
  ['in full', undefined],
])('writing an invoice off %s changes nothing that its customer sees', async (_name, amount) => {
  const invoice = await send({ dueOn: '2026-03-16' });
  await pay('190', '2026-03-05', invoice.id);
  const seen = async () => [await viewOf(invoice), pdfText(await bytesOf(invoice.page.get('invoice.pdf')))];
  const before = await seen();
  expect(before[0]).toMatchObject({ state: 'overdue', amountDue: ['Amount due', 'EUR 1,000.00'] });
  await firm.mutate('writeOffInvoice', { invoiceId: invoice.id, amount });
  expect(await seen()).toEqual(before);

  await pay('1000', '2026-12-30', invoice.id);
  expect(await viewOf(invoice)).toMatchObject({ state: 'paid', payments: [{ amount: 'EUR 1,000.00' }, {}] });
});

test('a receipt is for what this invoice has of a payment, and tells of no other invoice or credit', async () => {
  const [invoice, other] = [await send(), await send({ unitPrice: '500' })];
  const payment = await pay('2345.67', '2026-03-05', invoice.id, other.id);
  const { payments } = await viewOf(invoice);
  expect(payments).toMatchObject([{ amount: 'EUR 1,190.00' }]);

  const response = await invoice.page.get(payments[0].receiptPath);
  expect(response.headers.get('content-disposition')).toContain('Receipt-INV-000001-2026-03-05.pdf');
  const text = plain(pdfText(await bytesOf(Promise.resolve(response)))).replace(/\s+/g, ' ');
  expect(text).toContain('We received EUR 1,190.00 for invoice INV-000001 on 5 March 2026.');
  for (const part of ['Beispiel Software GmbH', 'Kunde AG', payment.id]) expect(text).toContain(part);
  for (const part of ['2,345.67', '595', other.number, payment.externalId]) expect(text).not.toContain(part);
});

test("there is no receipt for another invoice's payment, or for one that was reversed or moved", async () => {
  const [invoice, other] = [await send(), await send()];
  const theirs = await pay('10', '2026-03-05', other.id);
  const [reversed, moved] = [await pay('20', '2026-03-05', invoice.id), await pay('30', '2026-03-05', invoice.id)];
  await firm.mutate('reversePayment', { paymentId: reversed.id, reason: 'Bounced' });
  await firm.mutate('unallocatePayment', { paymentId: moved.id, invoiceId: invoice.id });

  expect(await viewOf(invoice)).toMatchObject({ amountDue: ['Amount due', 'EUR 1,190.00'], payments: [] });
  for (const { id } of [theirs, reversed, moved]) expect((await invoice.page.get(`receipts/${id}`)).status).toBe(404);
});

test("the e-invoice is the firm's own file, in the customer's format if they have one", async () => {
  await firm.mutate('updateCustomer', { customerId, eInvoiceFormat: 'XRECHNUNG_UBL' });
  const invoice = await send();
  const { eInvoices } = await viewOf(invoice);
  expect(eInvoices).toEqual([{ format: 'XRechnung', path: 'e-invoices/xrechnung.xml' }]);
  const { xml } = await eInvoiceOf(firm, invoice, 'XRECHNUNG_UBL');
  expect((await bytesOf(invoice.page.get(eInvoices[0].path))).toString()).toBe(xml);
  expect((await invoice.page.get('e-invoices/peppol.xml')).status).toBe(404);
});

test('an invoice that is incomplete or cancelled offers no e-invoice', async () => {
  const incomplete = await send({ customerId: (await firm.customer()).id });
  const cancelled = await send();
  await firm.mutate('cancelInvoice', { invoiceId: cancelled.id });
  for (const invoice of [incomplete, cancelled]) {
    expect(await viewOf(invoice)).toMatchObject({ eInvoices: [] });
    expect((await invoice.page.get('e-invoices/factur-x.pdf')).status).toBe(404);
  }
});

test("it names today's bank account, with a QR code only for euros", async () => {
  const [invoice, inYen] = [await send(), await send({ currency: 'JPY' })];
  await firm.mutate('updateTenant', { bankDetails: { iban: 'NL91ABNA0417164300' } });
  expect((await viewOf(invoice)).howToPay.transfer).toContainEqual(['IBAN', 'NL91 ABNA 0417 1643 00']);
  expect(pdfText(await bytesOf(invoice.page.get('invoice.pdf')))).toContain('NL91 ABNA');
  expect(await viewOf(inYen)).toMatchObject({ amountDue: ['Amount due', 'JPY 1190'], howToPay: { code: null } });

  await firm.mutate('updateTenant', { bankDetails: null, paymentInstructions: null });
  expect(await viewOf(invoice)).toMatchObject({ state: 'due', howToPay: null });
});

test("it is in the customer's language, or else the firm's, and so are its receipts", async () => {
  const invoice = await send();
  const { id } = await pay('0.50', '2026-03-05', invoice.id);
  await firm.mutate('updateTenant', { language: 'nl' });
  for (const [language, title, amount, day] of [
    [null, 'Factuur', 'EUR 1.189,50', '5 maart 2026'],
    ['de', 'Rechnung', '1.189,50 EUR', '5. März 2026'],
    ['fr', 'Facture', '1 189,50 EUR', '5 mars 2026'],
    ['es', 'Factura', '1189,50 EUR', '5 de marzo de 2026'],
    ['it', 'Fattura', '1189,50 EUR', '5 marzo 2026'],
    ['en-US', 'Invoice', 'EUR 1,189.50', 'March 5, 2026'],
  ]) {
    await firm.mutate('updateCustomer', { customerId, language });
    expect(await viewOf(invoice)).toMatchObject({
      language: language ?? 'nl',
      title: `${title} INV-000001`,
      amountDue: [expect.any(String), amount],
    });
    const receipt = plain(pdfText(await bytesOf(invoice.page.get(`receipts/${id}`))));
    expect(receipt).toContain(day);
    expect(receipt).not.toMatch(/[{}]/);
  }
});

test("it has the firm's present logo and colour", async () => {
  const invoice = await send();
  expect((await invoice.page.get('logo')).status).toBe(404);
  const logoId = await uploadLogo(firm, 'red');
  await firm.mutate('configureDocuments', { logoId, accentColor: '#0f766e' });
  expect(await viewOf(invoice)).toMatchObject({ seller: { logoPath: 'logo' }, colors: { accent: '#0f766e' } });
  expect(await bytesOf(invoice.page.get('logo'))).toEqual(await bytesOf(firm.fetch(`/uploads/${logoId}`)));
});

test('an imported invoice has a page too', async () => {
  const days = { issuedOn: '2026-01-05', dueOn: '2026-02-04', effectiveOn: '2026-03-01' };
  const { importInvoices } = await firm.query(
    'mutation ($input: ImportInvoiceInput!) { importInvoices(imports: [{ idempotencyKey: "old", input: $input }]) { invoice { paymentPageUrl } } }',
    { input: { customerId, number: 'R 2026/17', amountDue: eur('250'), ...days } },
  );
  const page = openPage(importInvoices[0].invoice.paymentPageUrl);
  expect(await viewOf({ page })).toMatchObject({
    title: 'Invoice R 2026/17',
    state: 'overdue',
    amountDue: ['Amount due', 'EUR 250.00'],
  });
  expect(pdfText(await bytesOf(page.get('invoice.pdf')))).toContain('R 2026/17');
});

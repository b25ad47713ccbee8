import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { pdfOf } from '../documents/pdf-picture';
import { pdfText } from '../documents/pdf-text';
import { BUYER, newSeller } from '../e-invoices/parties';
import { doEmailJobs, MailServer } from '../email/mail-server';
import type { Firm } from '../support/firm';
import { linkOf } from '../support/payment-page';
import { type TestServer, useWorld } from '../support/world';

const smtp = new MailServer();
const world = useWorld();
afterAll(() => smtp.stop());

let withAddress: TestServer;
let withoutAddress: TestServer;
beforeAll(async () => {
  const env = await smtp.start();
  withAddress = await world.startServer({ env: { ...env, QUITTANCE_PUBLIC_URL: 'https://books.example' } });
  withoutAddress = await world.startServer({ env });
});

let firm: Firm;
let email: string;
let customerId: string;
beforeEach(async () => {
  firm = (await newSeller(world)).on(withAddress);
  email = `${randomUUID()}@customer.example`;
  customerId = (await firm.customer({ ...BUYER, email })).id;
});

/** Where a click in the PDF can lead, as poppler reads it. */
function linksIn(pdf: Buffer) {
  const table = execFileSync('pdfinfo', ['-url', '-'], { input: pdf }).toString();
  return table.match(/https?:\S+/g) ?? [];
}

/** The links in each part of the email that is due. */
async function nextEmail(server = withAddress) {
  const count = smtp.to(email).length;
  await doEmailJobs(server.services, firm);
  const { text, html, attachments } = smtp.to(email)[count]!;
  return {
    text: text!.match(/https?:\S+/g) ?? [],
    html: String(html).match(/(?<=href=")[^"]+/g) ?? [],
    pdfs: attachments.map(({ content }) => linksIn(content)),
  };
}

const everywhere = (link: string) => ({ text: [link], html: [link], pdfs: [[link]] });

test('the email, the reminder and both PDFs carry the link', async () => {
  const invoice = await firm.invoice({ customerId, dueOn: '2026-03-16' });
  const link = await linkOf(firm, invoice);
  expect(link).toMatch(/^https:\/\/books\.example\/pay\/#/);
  expect(await nextEmail()).toEqual(everywhere(link));
  await firm.mutate('remindInvoice', { invoiceId: invoice.id });
  expect(await nextEmail()).toEqual(everywhere(link));

  const [present, original] = [await pdfOf(firm, invoice.id), await pdfOf(firm, invoice.id, '?version=original')];
  expect([linksIn(present), linksIn(original)]).toEqual([[link], [link]]);
  expect(smtp.to(email)[0]!.attachments[0]!.content).toEqual(original);
  expect(pdfText(present)).toMatch(/View and pay online\s+https/);
  expect(pdfText(present)).toContain(link);
});

test('Factur-X carries it too, and is still the only attachment', async () => {
  await firm.mutate('updateCustomer', { customerId, eInvoiceFormat: 'FACTUR_X' });
  const link = await linkOf(firm, await firm.invoice({ customerId }));
  expect(await nextEmail()).toEqual(everywhere(link));

  // ISO 19005-3 (PDF/A-3), 6.3.2 and 6.5.1: the link is printed (flag 4) and not hidden, and only opens an address.
  const pdf = smtp.to(email)[0]!.attachments[0]!.content.toString('latin1');
  const dictionariesWith = (entry: string) =>
    pdf.match(/(?<=0 obj\n<<)[^<>]+(?=>>)/g)!.filter((each) => each.includes(entry));
  expect(dictionariesWith('/Type /Annot')).toEqual([expect.stringMatching(/\/Subtype \/Link\n.*\/F 4\n/s)]);
  expect(dictionariesWith('/URI')).toEqual([`\n/S /URI\n/URI (${link})\n`]);
});

test('after a replacement the next email has only the new link, and the original keeps its bytes', async () => {
  const invoice = await firm.invoice({ customerId });
  await nextEmail();
  const original = await pdfOf(firm, invoice.id, '?version=original');
  await firm.mutate('replacePaymentPageUrl', { invoiceId: invoice.id });
  await firm.mutate('emailInvoice', { invoiceId: invoice.id });

  const link = await linkOf(firm, invoice);
  expect(await nextEmail()).toEqual(everywhere(link));
  expect(linksIn(await pdfOf(firm, invoice.id))).toEqual([link]);
  expect(await pdfOf(firm, invoice.id, '?version=original')).toEqual(original);
});

test('without a public address nothing carries it, and a copy does once there is one', async () => {
  firm = firm.on(withoutAddress);
  const invoice = await firm.invoice({ customerId });
  expect(await nextEmail(withoutAddress)).toEqual({ text: [], html: [], pdfs: [[]] });
  expect(linksIn(await pdfOf(firm, invoice.id))).toEqual([]);

  firm = firm.on(withAddress);
  await firm.mutate('emailInvoice', { invoiceId: invoice.id });
  expect(await nextEmail()).toEqual(everywhere(await linkOf(firm, invoice)));
});

test('a paid invoice no longer invites payment, and a draft and a credit note have no link', async () => {
  const invoice = await firm.invoice({ customerId });
  const { creditNote } = await firm.mutate('issueCreditNote', { invoiceId: (await firm.invoice({ customerId })).id });
  await firm.mutate('settleInvoice', { invoiceId: invoice.id, externalId: 'paid' });
  expect(pdfText(await pdfOf(firm, invoice.id))).toContain('View online');
  for (const { id } of [creditNote, await firm.draft({ customerId })]) {
    expect(linksIn(await pdfOf(firm, id))).toEqual([]);
  }
});

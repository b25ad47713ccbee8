import { pdfText } from '../documents/pdf-text';
import { useReleasedBooks } from './released-books';

const books = useReleasedBooks();

test('invoices that were sent before originals were kept have one, as they stood then', async () => {
  const { firm } = books;
  await firm.mutate('updateTenant', { paymentInstructions: 'New account 9000' });

  const invoices = await firm.list('invoices', 'number status total { amount currency } originalPdfUrl');
  const sent = invoices.filter(({ number }) => number?.startsWith('INV-'));
  expect(sent.map(({ status }) => status)).toEqual(expect.arrayContaining(['CANCELLED', 'CREDITED']));
  for (const { total, originalPdfUrl } of sent) {
    const text = pdfText(new Uint8Array(await (await fetch(originalPdfUrl)).arrayBuffer()));
    expect(text.replaceAll(',', '')).toContain(`Amount due ${total.currency} ${total.amount}`);
    expect(text).not.toMatch(/Paid|Credited|Written off|CANCELLED|New account/);
  }
});

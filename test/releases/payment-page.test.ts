import { openPage } from '../support/payment-page';
import { useReleasedBooks } from './released-books';

const books = useReleasedBooks();

test('every invoice that was sent before there were pages has one, with its files', async () => {
  const money = '{ amount minorUnits currency }';
  const invoices = await books.firm.list(
    'invoices',
    `number paymentPageUrl amountDue ${money} amountWrittenOff ${money} amountPaid ${money}`,
  );
  const digitsOf = (amount: string) => BigInt(amount.replace(/\D/g, ''));
  const states = new Set<string>();
  for (const { number, paymentPageUrl, amountDue, amountWrittenOff, amountPaid } of invoices) {
    expect(paymentPageUrl === null).toBe(number === null);
    if (number === null) continue;
    const page = openPage(paymentPageUrl);
    const view = await page.view();
    states.add(view.state);
    expect(digitsOf(view.amountDue[1])).toBe(BigInt(amountDue.minorUnits) + BigInt(amountWrittenOff.minorUnits));

    let received = 0n;
    for (const { amount, receiptPath } of view.payments) {
      received += digitsOf(amount);
      expect((await page.get(receiptPath)).status).toBe(200);
    }
    expect(received).toBe(BigInt(amountPaid.minorUnits));
    expect((await page.get('invoice.pdf')).status).toBe(200);
  }
  expect([...states]).toEqual(expect.arrayContaining(['overdue', 'credited', 'cancelled']));
});

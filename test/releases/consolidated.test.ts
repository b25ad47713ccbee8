import { verifyBooks } from '../../src/platform/verify/verify';
import { setRates, trial } from '../reports/books';
import { useReleasedBooks } from './released-books';

const books = useReleasedBooks();

test('books from before there were rates are consolidated once the rates are loaded', async () => {
  const { firm, server } = books;
  await expect(trial(firm, '2025-03-31')).rejects.toThrow(/no exchange rate for (BHD|JPY) on 2025-01-10/);
  await setRates(
    firm,
    '2025-01-01 JPY 100',
    '2025-03-01 JPY 125',
    '2026-12-01 JPY 200',
    '2025-01-01 BHD 0.5',
    '2025-03-01 BHD 0.4',
  );

  // Beside the dollars, 1,157 yen and 1,157.100 dinars were invoiced in January. All but 100 yen were written off in March.
  const unchanged = {
    cash: '2000.00',
    'customer-credit': '-2000.00',
    'opening-balances': '-75.00',
    'bad-debt': '8.46',
  };
  expect(await trial(firm, '2025-03-31')).toEqual({
    ...unchanged,
    'accounts-receivable': '5282.75',
    revenue: '-3969.90',
    'fee-revenue': '-59.55',
    'tax-payable': '-610.52',
    'currency-exchange': '-576.24',
  });
  // The invoice in dinars is cancelled that day, which needs no rate of its own and leaves nothing.
  expect(await trial(firm, '2027-01-01')).toEqual({
    ...unchanged,
    'accounts-receivable': '2389.70',
    revenue: '-1989.90',
    'fee-revenue': '-29.85',
    'tax-payable': '-306.02',
    'currency-exchange': '2.61',
  });
  expect((await verifyBooks(server.services.database, firm.tenantId)).problems).toEqual([]);
});

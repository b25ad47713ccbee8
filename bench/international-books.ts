import { issueCreditNote } from '../src/features/credit-notes/issue-credit-note';
import { setExchangeRates } from '../src/features/currencies/set-exchange-rates';
import { createInvoice } from '../src/features/invoices/create-invoice';
import { settleInvoice } from '../src/features/payments/settle-invoice';
import { present } from '../src/platform/values/collections';
import { parseCurrency } from '../src/platform/values/currency';
import { addDays, type Day } from '../src/platform/values/dates';
import { parseDecimal } from '../src/platform/values/decimal';
import { type BenchBooks, CONSULTING, DAYS, type Firm, TODAY, USD } from './books';
import { chunks, range } from './load';

const USUAL_RATES = { EUR: 0.9, JPY: 150 };

export const CURRENCIES = [USD, ...Object.keys(USUAL_RATES).map(parseCurrency)];

const dayAt = (index: number): Day => addDays(TODAY, Math.min(0, index + 1 - DAYS));

/**
 * Three years in three currencies. One invoice in four is credited up to two months later, and one in twenty stays
 * open. The rates come last, so tax too is in each currency, and has to be translated.
 */
export async function internationalBooks(books: BenchBooks, invoicesPerDay: number): Promise<Firm> {
  const firm = await books.newFirm(200);
  for (const indexes of chunks(range(DAYS * invoicesPerDay), 5_000)) {
    const dayOf = (index: number, daysLater = 0): Day => dayAt(Math.floor(index / invoicesPerDay) + daysLater);
    const inputs = indexes.map((index) => ({
      customerId: present(firm.customerIds[index % 199]),
      currency: CURRENCIES[index % CURRENCIES.length],
      lines: [{ ...CONSULTING, unitPrice: parseDecimal(String(100 + (index % 997))) }],
      ...{ send: true, skipEmail: true, issuedOn: dayOf(index), dueOn: addDays(dayOf(index), 30) },
    }));
    const sent = (await books.write(firm, createInvoice, inputs)).map(({ invoice }, place) => ({
      invoiceId: invoice.id,
      index: present(indexes[place]),
    }));
    const notes = sent
      .filter(({ index }) => index % 4 === 0)
      .map(({ invoiceId, index }) => ({ invoiceId, issuedOn: dayOf(index, 1 + (index % 59)) }));
    await books.write(firm, issueCreditNote, notes);
    const payments = sent
      .filter(({ index }) => index % 4 !== 0 && index % 20 !== 1)
      .map(({ invoiceId, index }) => ({ invoiceId, receivedOn: dayOf(index, 20) }));
    await books.write(firm, settleInvoice, payments);
  }
  await setMovingRates(books, firm);
  return firm;
}

/** One for each day of the three years, and of the one before. */
async function setMovingRates(books: BenchBooks, firm: Firm): Promise<void> {
  const rates = Object.entries(USUAL_RATES).flatMap(([code, usual]) =>
    range(DAYS + 366).map((age) => ({
      currency: parseCurrency(code),
      on: addDays(TODAY, -age),
      rate: parseDecimal((usual * (1 + Math.sin(age / 40) / 10)).toFixed(4)),
    })),
  );
  await books.do(firm, setExchangeRates, { rates });
}

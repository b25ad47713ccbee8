import { pdfOf } from '../documents/pdf-picture';
import { pdfText } from '../documents/pdf-text';
import { BUYER, eInvoiceOf, FORMATS, newSeller } from '../e-invoices/parties';
import { readXml } from '../e-invoices/read-xml';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { firmWithRates, foreignInvoice, problemsOf, ratesOf } from './books';

const world = useWorld();
const textOfPdf = async (firm: Firm, { id }: { id: string }) => pdfText(await pdfOf(firm, id)).replace(/\s+/g, ' ');

test.each([
  ['en', 'The tax of USD 190.00 is EUR 173.52, at the exchange rate 1 EUR = 1.095 USD.'],
  ['de', 'Die Umsatzsteuer von 190,00 USD entspricht 173,52 EUR, zum Umrechnungskurs 1 EUR = 1,095 USD.'],
  ['de-CH', 'Die Mehrwertsteuer von USD 190.00 entspricht EUR 173.52, zum Umrechnungskurs 1 EUR = 1.095 USD.'],
  ['fr', '190,00 USD correspond à 173,52 EUR, au taux de change 1 EUR = 1,095 USD.'],
  ['es', '190,00 USD equivale a 173,52 EUR, al tipo de cambio 1 EUR = 1,095 USD.'],
  ['it', '190,00 USD equivale a 173,52 EUR, al cambio 1 EUR = 1,095 USD.'],
  ['nl', 'USD 190,00 is gelijk aan EUR 173,52, tegen de wisselkoers 1 EUR = 1,095 USD.'],
])('a PDF in %s prints the frozen rate and tax', async (language, sentence) => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.095');
  const invoice = await foreignInvoice(firm, [['1000', '19']], { customerId: (await firm.customer({ language })).id });
  await firm.mutate('setExchangeRates', ratesOf('USD 2024-01-01 2'));
  expect(await textOfPdf(firm, invoice)).toContain(sentence);
});

test('a credit note prints them too, unless it takes back no tax', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10');
  const { id: invoiceId, lines } = await foreignInvoice(firm, [
    ['1000', '19'],
    ['50', '0'],
  ]);
  const printed = async ({ id: invoiceLineId }: { id: string }) => {
    const { creditNote } = await firm.mutate('issueCreditNote', { invoiceId, lines: [{ invoiceLineId, net: '10' }] });
    return textOfPdf(firm, creditNote);
  };
  expect(await printed(lines[0])).toContain('USD 1.90 is EUR 1.73, at the exchange rate 1 EUR = 1.1 USD');
  expect(await printed(lines[1])).not.toContain('exchange rate');
});

describe.each(FORMATS)('%s', (format) => {
  async function sale(currency: string, rate: string) {
    const firm = await newSeller(world, { currency });
    await firm.mutate('setExchangeRates', ratesOf(`USD 2024-01-01 ${rate}`));
    const invoice = await foreignInvoice(firm, [['1000', '19']], { customerId: (await firm.customer(BUYER)).id });
    return { firm, invoice };
  }

  async function figuresOf(firm: Firm, document: { id: string }) {
    const { xml, url } = await eInvoiceOf(firm, document, format);
    // The first download keeps the file, which `verify` then reads.
    await (await fetch(url)).arrayBuffer();
    const root = readXml(xml);
    const [settlement] = root.all('SupplyChainTradeTransaction/ApplicableHeaderTradeSettlement');
    const totals = settlement?.all('SpecifiedTradeSettlementHeaderMonetarySummation/TaxTotalAmount');
    return {
      currency: (settlement ?? root).get('TaxCurrencyCode'),
      taxes: (totals ?? root.all('TaxTotal/TaxAmount')).map(({ text }) => text),
      note: root.get('Note') ?? root.get('ExchangedDocument/IncludedNote/Content'),
    };
  }

  test('gives the accounting currency and the tax in it, and the rate in its note', async () => {
    const { firm, invoice } = await sale('EUR', '1.10');
    const { creditNote } = await firm.mutate('issueCreditNote', { invoiceId: invoice.id });
    const expected = { currency: 'EUR', taxes: ['190.00', '172.73'], note: expect.stringContaining('1 EUR = 1.1 USD') };
    expect([await figuresOf(firm, invoice), await figuresOf(firm, creditNote)]).toEqual([expected, expected]);
    expect(await problemsOf(world, firm)).toEqual([]);
  });

  test('has only the note for a currency of three decimals', async () => {
    const { firm, invoice } = await sale('KWD', '3.25');
    expect(await figuresOf(firm, invoice)).toEqual({ taxes: ['190.00'], note: expect.stringContaining('KWD 58.462') });
  });
});

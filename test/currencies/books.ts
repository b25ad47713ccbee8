import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm } from '../support/firm';
import type { World } from '../support/world';

/** Each rate is written as "USD 2024-01-01 1.10". */
export function ratesOf(...rates: string[]) {
  return {
    rates: rates.map((text) => {
      const [currency, on, rate] = text.split(' ');
      return { currency, on, rate };
    }),
  };
}

export async function firmWithRates(world: World, currency: string, ...rates: string[]) {
  const firm = await world.newFirm({ currency });
  if (rates.length > 0) await firm.mutate('setExchangeRates', ratesOf(...rates));
  return firm;
}

/** An invoice with a line for each price and tax rate, in USD and of 10 January 2024 unless `more` says otherwise. */
export function foreignInvoice(firm: Firm, prices: [unitPrice: string, taxPercent: string][], more: object = {}) {
  const lines = prices.map(([unitPrice, taxPercent]) => ({ description: 'Work', unitPrice, taxPercent }));
  return firm.invoice({ currency: 'USD', issuedOn: '2024-01-10', lines, ...more });
}

export async function problemsOf(world: World, firm: Firm) {
  return (await verifyBooks(world.server.services.database, firm.tenantId)).problems;
}

/** As `ratesOf` takes them, latest first. */
export async function storedRates(firm: Firm) {
  return (await firm.list('exchangeRates', 'currency on rate')).map((rate) => Object.values(rate).join(' '));
}

export async function rateEvents(firm: Firm) {
  const events = await firm.list('events', 'type data');
  return events.filter(({ type }) => type === 'exchange_rates.changed').map(({ data }) => data);
}

/** A file in the form of the ECB's XML, from the rates of each day. */
export function ecbXml(days: Record<string, Record<string, string>>) {
  const cubes = Object.entries(days).map(([day, rates]) => {
    const quotes = Object.entries(rates).map(([currency, rate]) => `<Cube currency='${currency}' rate='${rate}'/>`);
    return `<Cube time='${day}'>\n${quotes.join('\n')}\n</Cube>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
    <gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
    <gesmes:subject>Reference rates</gesmes:subject><Cube>${cubes.join('')}</Cube></gesmes:Envelope>`;
}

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

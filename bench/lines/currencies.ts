import { randomInt } from 'node:crypto';
import { importExchangeRates } from '../../src/features/currencies/import-exchange-rates';
import { storeUpload } from '../../src/features/uploads/store';
import { CURRENCIES } from '../../src/platform/values/currency';
import { addDays, type Day } from '../../src/platform/values/dates';
import { DAYS, TODAY } from '../books';
import { range } from '../load';
import { daysAgo, type Lines, period } from './line';
import type { Scene } from './scene';

const USED = ['USD', 'JPY', 'GBP', 'KWD'];
const UNUSED = CURRENCIES.filter((code) => code !== 'EUR' && !USED.includes(code));
const QUOTED_BY_ECB = 30;
const RATES = '{ currency on rate source }';
/** Later than any period that a line closes. */
const NEXT_YEAR = addDays(TODAY, 366);

let usedDays = 0;

function aRate(): string {
  return `1.${randomInt(1_000, 9_999)}`;
}

/** Days that have no rates yet. */
function newDays(count: number): Day[] {
  return range(count).map(() => addDays(NEXT_YEAR, usedDays++));
}

function aFile(scene: Scene, days: Day[]): Promise<string> {
  const quoted = [...USED, ...UNUSED.slice(0, scene.books.lab.scaled(QUOTED_BY_ECB - USED.length))];
  const rows = [['Date', ...quoted], ...days.map((day) => [day, ...quoted.map(aRate)])];
  const services = { database: scene.books.database, clock: () => new Date() };
  return storeUpload(services, scene.firm.tenantId, Buffer.from(rows.join('\n')));
}

export const currencies: Lines = {
  async examples(scene) {
    await scene.do(importExchangeRates, { uploadId: await aFile(scene, range(DAYS + 366).map(daysAgo)) });
    return {};
  },
  lines: [
    {
      mutation: 'setExchangeRates',
      input: () => ({ rates: newDays(1).map((on) => ({ currency: 'EUR', on, rate: aRate() })) }),
    },
    {
      mutation: 'removeExchangeRates',
      label: "a day's",
      async input(scene) {
        const days = newDays(1);
        await scene.do(importExchangeRates, { uploadId: await aFile(scene, days) });
        return { from: days[0], through: days[0] };
      },
    },
    {
      mutation: 'importExchangeRates',
      label: '90 days of 30 currencies',
      grows: true,
      input: async (scene) => ({ uploadId: await aFile(scene, newDays(scene.sized(90))) }),
    },
    { mutation: 'configureExchangeRateFeed', input: () => ({ isEnabled: false }) },
    { query: `exchangeRate(currency: "EUR", on: "${daysAgo(500)}")` },
    { query: `exchangeRatesOn ${RATES}` },
    { query: `exchangeRates { nodes ${RATES} }` },
    { query: `exchangeRates(currency: "EUR") { nodes ${RATES} }`, label: 'of one currency' },
    { query: 'hasExchangeRates' },
    { query: 'exchangeRateFeed { isEnabled lastFetch { at } }' },
    {
      query: `taxReport(${period(90, 90)}, consolidated: true) { rates { percent net { tax { amount } } } }`,
      label: 'a quarter, consolidated',
      grows: true,
    },
  ],
};

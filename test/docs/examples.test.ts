import { createClient } from 'graphql-ws';
import { WebSocket } from 'ws';
import { camt } from '../banking/files';
import { ecbXml } from '../currencies/books';
import type { Firm, Reply } from '../support/firm';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { useWorld } from '../support/world';
import { upload } from '../uploads/images';
import { blocksOf, examplesOf, pagesOfManual, pagesWith } from './pages';

const world = useWorld({ env: ALLOW_LOOPBACK });
const startReceiver = useReceivers();

const LIVE_EVENTS = 'docs/guides/live-events.md';
/** It needs its own CSV files, and test/moving-in/guide.test.ts runs it with them. */
const MOVING_IN = 'docs/guides/moving-in.md';

/** "<invoice id>" stands for the last id with this prefix that an earlier example returned. */
const PLACEHOLDERS: Record<string, string> = {
  cus: 'customer id',
  inv: 'invoice id',
  lin: 'invoice line id',
  pay: 'payment id',
  rec: 'schedule id',
  hld: 'hold id',
  bka: 'bank account id',
};

const STRIPE = { signingSecret: 'whsec_onlyForTheseTests0123456789', apiKey: 'rk_live_onlyForTheseTests0123456789' };

/** The file that a page's reader would have uploaded. */
const UPLOADS: Record<string, string> = {
  'docs/guides/banking.md': camt([{ on: '2025-03-03', cents: 8_500, text: 'Thank you' }], { opening: 0 }),
  'docs/guides/bank-files.md': 'Date,Description,Spent,Name,Note\n13/03/2025,Parking,3.50,Garage,\n',
  'docs/guides/currencies.md': ecbXml({ '2025-02-03': { USD: '1.25' } }),
};

/** What the reader brings, where no earlier example has returned it. */
const BROUGHT: Record<string, (firm: Firm, page: string, values: Map<string, string>) => Promise<string> | string> = {
  'customer id': async (firm) => (await firm.customer({ email: 'customer@example.com' })).id,
  async 'invoice id'(firm, page, values) {
    return (await firm.invoice({ customerId: await valueOf('customer id', firm, page, values) })).id;
  },
  'upload id': async (firm, page) => (await upload(firm, UPLOADS[page]!)).id,
  'bank line id': async (firm) => (await firm.list('bankLines'))[0].id,
  'an hour from now': () => new Date(Date.now() + 3_600_000).toISOString(),
  'your URL': async () => (await startReceiver()).url,
  'whsec_…': () => STRIPE.signingSecret,
  'rk_live_…': () => STRIPE.apiKey,
  async 'first day'(firm) {
    await firm.mutate('configureStripe', { ...STRIPE, livemode: true });
    return '2025-01-01';
  },
};

async function valueOf(placeholder: string, firm: Firm, page: string, values: Map<string, string>) {
  if (!values.has(placeholder)) values.set(placeholder, await BROUGHT[placeholder]!(firm, page, values));
  return values.get(placeholder)!;
}

const money = (amount: string) => ({ amount });

/** What a page says that its examples answer, and the `balances` that they end with. */
const OUTCOMES: Record<string, object> = {
  'README.md': {
    click: { replayed: false },
    again: { replayed: true },
    account: { balance: money('100.00'), entries: { nodes: [{ amount: money('100.00') }] } },
  },
  'docs/invoices.md': {
    createInvoice: { invoice: { taxes: [{ category: 'REVERSE_CHARGE', base: money('750.00') }] } },
  },
  'docs/guides/banking.md': { balances: { cash: '85.00', 'bank-fees': '15.00' } },
  'docs/guides/currencies.md': { createInvoice: { invoice: { convertedTax: { amount: money('125.00') } } } },
  'docs/guides/marketplace.md': { balances: { cash: '55.00', wallet: '50.00', commission: '5.00' } },
  'docs/guides/month-end.md': {
    aging: { days1To30: money('500.00') },
    taxReport: { rates: [{ net: { base: money('1400.00'), tax: money('280.00') } }] },
    incomeStatement: { netIncome: money('1385.00') },
    balanceSheet: { assets: { total: money('1665.00') } },
    customer: {
      statement: {
        lines: ['1200.00', '-50.00', '-170.00', '-100.00', '500.00'].map((amount) => ({ balance: money(amount) })),
      },
    },
    balances: { cash: '1165.00' },
  },
  'docs/guides/year-end.md': {
    incomeStatement: { exchangeGain: money('50.00'), netIncome: money('1000.00') },
    balanceSheet: { retainedEarnings: money('1000.00') },
  },
};

test.each(pagesWith('graphql').filter((page) => page !== LIVE_EVENTS && page !== MOVING_IN))(
  'the GraphQL examples of %s run, in order',
  async (page) => {
    const firm = await world.newFirm();
    const values = new Map<string, string>();
    const answers = {};

    for (let text of examplesOf(page, 'graphql')) {
      for (const [whole, placeholder] of text.matchAll(/<([^>"]+)>/g))
        text = text.replace(whole, await valueOf(placeholder!, firm, page, values));

      const data = await firm.query(text);
      const refusals = Object.values<Reply>(data)
        .flat()
        .flatMap((payload) => payload?.userErrors ?? []);
      expect({ text, refusals }).toEqual({ text, refusals: [] });
      for (const [, id, prefix] of JSON.stringify(data).matchAll(/"(([a-z]{3})_[0-9a-z]{18})"/g))
        if (prefix! in PLACEHOLDERS) values.set(PLACEHOLDERS[prefix!]!, id!);
      Object.assign(answers, data);
    }
    if (page in OUTCOMES) expect({ ...answers, balances: await firm.balances() }).toMatchObject(OUTCOMES[page]!);
  },
);

test('the client of the guide to live events hears of a payment that came after its list', async () => {
  const firm = await world.newFirm();
  const [FOLLOW, list] = examplesOf(LIVE_EVENTS, 'graphql');
  const { id, number } = await firm.invoice();
  const { eventCursor } = await firm.query(list!);
  await firm.mutate('settleInvoice', { invoiceId: id });

  const code = examplesOf(LIVE_EVENTS, 'js')[0]!.replace(/^import .*/, '');
  const given = {
    FOLLOW,
    eventCursor,
    apiKey: firm.apiKey,
    createClient: (options: Reply) =>
      createClient({ ...options, url: `${firm.url.replace('http', 'ws')}/graphql`, webSocketImpl: WebSocket }),
    // The example's loop never ends by itself.
    handle(event: object) {
      throw Object.assign(new Error('Heard'), { event });
    },
  };
  const follow = new Function(...Object.keys(given), `return (async () => { ${code} })()`);
  await expect(follow(...Object.values(given))).rejects.toMatchObject({
    event: { type: 'invoice.paid', subject: { number, status: 'PAID' } },
  });
});

test('no example is of a kind that no test runs', () => {
  const others = pagesOfManual.flatMap((page) =>
    blocksOf(page).flatMap(({ language }) => (['graphql', 'sh'].includes(language) ? [] : `${page}: ${language}`)),
  );
  expect([...new Set(others)].sort()).toEqual([
    'docs/auditing.md: python', // test/exports/export.test.ts
    'docs/auditing.md: sql', // commands.test.ts
    'docs/deploying.md: nginx', // test/operation/proxy.test.ts
    `${LIVE_EVENTS}: js`,
    `${MOVING_IN}: csv`,
    'docs/guides/payment-page.md: nginx', // test/browser/payment-page.browser.ts
  ]);
});

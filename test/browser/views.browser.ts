import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { createDemoBooks } from '../../src/cli/demo/demo-books';
import { PLACEHOLDER_NAME } from '../../src/platform/values/placeholder-name';
import { Account, Intent, SECRET } from '../stripe/account';
import { Firm, usd } from '../support/firm';
import { invite, join as joinFirm } from '../support/people';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { useWorld } from '../support/world';
import { deliveries, register } from '../webhooks/support';
import { loaded, seriousViolations, SIZES, useBrowser } from './browser';

const world = useWorld({ env: { ...ALLOW_LOOPBACK, QUITTANCE_WEBHOOK_RETRY_SECONDS: '0' }, worker: true });
const startReceiver = useReceivers();
const browser = useBrowser();

/** Every view, by a name for its screenshot. The first part needs no record, so empty books have it too. */
const LISTS = {
  overview: '/',
  invoices: '/invoices',
  'credit-notes': '/invoices/credit-notes?minTotal=1',
  'new-invoice': '/invoices/new',
  schedules: '/invoices/recurring',
  'new-schedule': '/invoices/recurring/new',
  customers: '/customers',
  'new-customer': '/customers?action=new',
  payments: '/payments',
  'new-payment': '/payments?action=new',
  banking: '/banking',
  'new-bank-account': '/banking?action=new',
  'bank-rules': '/banking/rules',
  accounts: '/ledger',
  account: '/ledger/accounts/cash',
  'account-statement': '/ledger/accounts/cash?view=statement',
  journal: '/ledger/journal',
  'new-journal-entry': '/ledger/journal/new',
  holds: '/ledger/holds',
  'new-hold': '/ledger/holds/new',
  periods: '/ledger/periods',
  rates: '/ledger/rates',
  'currency-rates': '/ledger/rates?currency=EUR',
  ageing: '/reports/ageing',
  'income-statement': '/reports/income-statement',
  'balance-sheet': '/reports/balance-sheet',
  'trial-balance': '/reports/trial-balance',
  tax: '/reports/tax',
  'audit-log': '/audit-log',
  'api-keys': '/developers',
  webhooks: '/developers/webhooks',
  stripe: '/developers/stripe',
  'stripe-payouts': '/developers/stripe-payouts?view=all',
  settings: '/settings',
  people: '/settings/people',
  'document-settings': '/settings/documents',
  'moving-in': '/settings/moving-in',
  'not-found': '/invoices/inv_none',
};

let demo: Firm;
let records: Record<string, string>;

beforeAll(async () => {
  const { apiKey, tenantId } = await createDemoBooks(world.server.services.database, world.server.services.keyring);
  demo = new Firm(world.server.url, apiKey, tenantId);
  const invoices = await demo.list('invoices', 'id status currency customer { id }');
  const find = (wanted: string) => invoices.find(({ status, currency }) => status === wanted && currency === 'USD');
  const customerId = find('OVERDUE').customer.id;

  await register(demo, await startReceiver(() => 500), { eventTypes: ['payment.recorded'] });
  const { payment } = await demo.mutate(
    'recordPayment',
    { customerId, amount: usd('500.00'), externalId: 'wire-advance' },
    { select: 'payment { id transaction { id } }' },
  );
  const [delivery] = await deliveries(demo, 'DEAD_LETTER', 1);
  const { webhookUrl } = await demo.mutate('configureStripe', { signingSecret: SECRET, livemode: false });
  await new Account(demo, webhookUrl).send(new Intent().succeeded());

  const [bankAccount] = await demo.list('bankAccounts');
  const waiting = (await demo.list('bankLines', 'id text')).find(({ text }) => text.includes('correspondent bank'));

  const [failed] = await demo.list('failedRecurringPeriods', 'recurringInvoice { id }');

  const holds = await demo.list('holds', 'id status');
  const [open, captured] = ['OPEN', 'CAPTURED'].map((wanted) => holds.find(({ status }) => status === wanted));

  records = {
    wallets: '/ledger/accounts/wallet',
    wallet: '/ledger/accounts/wallet:User_41',
    'hold-captured': `/ledger/holds/${captured.id}`,
    'capture-hold': `/ledger/holds/${open.id}/capture`,
    schedule: `/invoices/recurring/${failed.recurringInvoice.id}`,
    'bank-account': `/banking/accounts/${bankAccount.id}`,
    'match-lines': `/banking/accounts/${bankAccount.id}/match?line=${waiting.id}`,
    'choose-invoices': `/banking/accounts/${bankAccount.id}/match?line=${waiting.id}&action=payment&suggestion=1`,
    'bank-imports': `/banking/accounts/${bankAccount.id}?view=imports`,
    'invoice-overdue': `/invoices/${find('OVERDUE').id}`,
    'invoice-paid': `/invoices/${find('PAID').id}`,
    'credit-note': `/invoices/${find('PAID').id}?action=credit`,
    draft: `/invoices/${find('DRAFT').id}`,
    'send-selected': `/invoices?selected=${find('DRAFT').id},${find('PAID').id}&action=send`,
    'edit-draft': `/invoices/${find('DRAFT').id}/edit`,
    customer: `/customers/${customerId}`,
    'customer-statement': `/customers/${customerId}?view=statement`,
    payment: `/payments/${payment.id}`,
    allocate: `/payments/${payment.id}?action=allocate`,
    transaction: `/ledger/journal/${payment.transaction.id}`,
    delivery: `/developers/webhooks/${delivery.id}`,
  };
});

/** With SCREENSHOTS set to a folder, the view is saved there. */
async function photograph(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}

async function inspectDark(page: Page, name: string) {
  await page.emulateMedia({ colorScheme: 'dark' });
  await photograph(page, `${name}-dark`);
  const background = await page.evaluate<string>('getComputedStyle(document.body).backgroundColor');
  const isDark = background.match(/\d+/g)!.every((channel) => Number(channel) < 64);
  const faults = isDark ? await seriousViolations(page, 'color-contrast') : [`stays ${background}`];
  await page.emulateMedia({ colorScheme: 'light' });
  return faults.map((fault) => `in the dark, ${fault}`);
}

/** What is wrong with the view on screen, in the light mode or the dark. */
async function inspect(page: Page, name: string) {
  await loaded(page);
  await photograph(page, name);
  const overflows = await page.evaluate('document.documentElement.scrollWidth > innerWidth');
  const lostStatuses = await page.evaluate<string[]>(`[...document.querySelectorAll('td .badge')]
    .filter((badge) => !badge.checkVisibility() || badge.getBoundingClientRect().right > innerWidth)
    .map((badge) => 'hides the status ' + badge.textContent)`);
  const alerts = await page.locator('.callout[role=alert]').allInnerTexts();
  return [
    ...(overflows ? ['scrolls sideways'] : []),
    ...lostStatuses,
    ...alerts,
    ...(await seriousViolations(page)),
    ...(await inspectDark(page, name)),
  ].map((fault) => `${name}: ${fault}`);
}

async function inspectAll(page: Page, views: Record<string, string>, suffix: string) {
  const faults = [];
  for (const [name, path] of Object.entries(views)) {
    await page.goto(path);
    faults.push(...(await inspect(page, `${name}-${suffix}`)));
  }
  return faults;
}

test.each(SIZES)(
  'every view of the demo books loads, fits a %s and has no serious axe violation',
  async (size, viewport) => {
    expect(await inspect(await browser.visit(demo, '/', { viewport }), `sign-in-${size}`)).toEqual([]);
    const page = await browser.open(demo, '/', { viewport });
    expect(await inspectAll(page, { ...LISTS, ...records }, size)).toEqual([]);
  },
);

test('so does every view of empty books', async () => {
  const page = await browser.open(await world.newFirm({ name: PLACEHOLDER_NAME }), '/');
  expect(await inspectAll(page, LISTS, 'empty')).toEqual([]);
});

test.each(SIZES)("and a person's own views, on a %s", async (size, viewport) => {
  const firm = await world.newFirm();
  const { user } = await joinFirm(firm, 'ADMIN');
  const { token } = await invite(firm, 'WRITER');
  const views = {
    invitation: `/invitation#${token}`,
    'forgot-password': '/forgot-password',
  };
  expect(await inspectAll(await browser.visit(firm, '/', { viewport }), views, size)).toEqual([]);
  const ownViews = {
    'my-account': '/account',
    'set-up-codes': '/account?action=enrol',
    'people-invited': '/settings/people',
    'audit-log-of-people': '/audit-log',
  };
  expect(await inspectAll(await browser.openAs(firm, user.email, '/', { viewport }), ownViews, size)).toEqual([]);
});

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { BUYER, newSeller } from '../e-invoices/parties';
import { invoiceToPay } from '../stripe/checkout';
import { useStripe } from '../stripe/stand-in/connect';
import { eventually } from '../support/eventually';
import { startNginx } from '../support/nginx';
import { linkOf } from '../support/payment-page';
import { useWorld } from '../support/world';
import { uploadLogo } from '../uploads/images';
import { button, completeDialog, download, field, PHONE, see, seriousViolations, useBrowser } from './browser';

const stripe = useStripe();
const world = useWorld({ env: stripe.env });
const browser = useBrowser();

/** EUR 1,190.00, of which 190.00 were paid. */
async function partPaid(seller: object = {}, buyer: object = {}) {
  const firm = await newSeller(world, seller);
  await firm.mutate('configureDocuments', { logoId: await uploadLogo(firm, 'navy'), accentColor: '#ffe000' });
  const customerId = (await firm.customer({ ...BUYER, ...buyer })).id;
  const invoice = await firm.invoice({ customerId, unitPrice: '1000' });
  const amount = { amount: '190', currency: 'EUR' };
  await firm.mutate('recordPayment', { customerId, amount, externalId: 'deposit', invoiceIds: [invoice.id] });
  return { firm, customerId, invoice, link: await linkOf(firm, invoice) };
}

const CLIPBOARD = ['clipboard-read', 'clipboard-write'];

const overflowOf = (page: Page) => page.evaluate('document.documentElement.scrollWidth - innerWidth');
const returnToTab = (page: Page) => page.evaluate('document.dispatchEvent(new Event("visibilitychange"))');
const clipboardOf = (page: Page) => page.evaluate('navigator.clipboard.readText()');

test('on a phone, a customer sees what is due, scans or copies the transfer, and saves the files', async () => {
  const { firm, invoice, link } = await partPaid();
  const page = await browser.visit(world.server, link, { viewport: PHONE, permissions: CLIPBOARD });
  await see(page, /Amount due\s*EUR 1,000.00/);
  await page.waitForFunction('document.querySelector("header img")?.naturalWidth === 300');
  expect(await page.title()).toBe('Invoice INV-000001 · Beispiel Software GmbH');
  expect(await button(page, /^Pay /).count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);

  const code = execFileSync('zbarimg', ['--quiet', '--raw', '-'], { input: await page.locator('figure').screenshot() });
  expect(code.toString()).toMatch(
    /^BCD\n002\n1\nSCT\nCOBADEFFXXX\n.+\nDE89370400440532013000\nEUR1000(\.00)?\n+INV-000001/,
  );
  await button(page, 'Copy: IBAN').click();
  await eventually(async () => expect(await clipboardOf(page)).toBe('DE89370400440532013000'));
  expect(await download(page, 'Download PDF')).toMatch(/^%PDF/);
  expect(await download(page, 'E-invoice (XRechnung)')).toContain('<cbc:ID>INV-000001</cbc:ID>');
  const [receipt] = await Promise.all([page.waitForEvent('download'), button(page, /^Receipt/).click()]);
  expect(receipt.suggestedFilename()).toMatch(/^Receipt-INV-000001-.*\.pdf$/);

  await firm.mutate('settleInvoice', { invoiceId: invoice.id, externalId: 'the rest' });
  await returnToTab(page);
  await see(page, 'Nothing is left to pay');
  expect([await page.getByText('IBAN').count(), await button(page, /^Receipt/).count()]).toEqual([0, 2]);
  expect(await seriousViolations(page)).toEqual([]);
});

test('it fits the narrowest phone in every language, and shows what users typed as text', async () => {
  const typed = `<img src=x> ${'W'.repeat(60)}`;
  const { firm, customerId, link } = await partPaid({ name: typed, paymentInstructions: typed }, { name: typed });
  const page = await browser.visit(world.server, link, { viewport: { width: 320, height: 568 } });
  for (const [language, heading] of Object.entries({
    de: 'Erhaltene Zahlungen',
    fr: 'Paiements reçus',
    es: 'Pagos recibidos',
    it: 'Pagamenti ricevuti',
    nl: 'Ontvangen betalingen',
    'en-US': 'Payments received',
  })) {
    await firm.mutate('updateCustomer', { customerId, language });
    await returnToTab(page);
    await see(page, heading);
    expect([await page.locator('html').getAttribute('lang'), await overflowOf(page)]).toEqual([language, 0]);
  }
  expect(await page.getByText(typed).count()).toBe(4);
});

test('behind a proxy that opens nothing else, it loads under 25 kB, and its link is in no address or Referer', async () => {
  const locations = /```nginx\n(.*?)```/s.exec(readFileSync('docs/guides/payment-page.md', 'utf8'))![1]!;
  const nginx = await startNginx(
    (address) => `server { listen ${address}; ${locations.replaceAll('http://127.0.0.1:4000', world.server.url)} }`,
  );
  try {
    const url = `http://127.0.0.1:${nginx.port}`;
    const { link } = await partPaid();
    const page = await browser.visit({ url }, 'about:blank');
    const seen: Promise<{ path: string; referer?: string; robots?: string; size: number }>[] = [];
    page.on('response', (response) =>
      seen.push(
        Promise.all([response.request().allHeaders(), response.body()]).then(([{ referer }, { length }]) => ({
          path: response.url().split('#')[0]!.replace(url, ''),
          referer,
          robots: response.headers()['x-robots-tag'],
          size: length,
        })),
      ),
    );
    // As a mail reader may take it from the end of a sentence.
    await page.goto(`${link.replace(world.server.url, url)}).`);
    await page.locator('header img').waitFor();

    const requests = (await Promise.all(seen)).filter(({ path }) => !path.startsWith('blob:'));
    expect(requests.map(({ path }) => path.replace(/index-.*\./, '')).sort()).toEqual([
      '/pay/',
      '/pay/api/invoice',
      '/pay/api/logo',
      '/pay/assets/css',
      '/pay/assets/js',
    ]);
    for (const { referer, robots } of requests) expect([referer, robots]).toEqual([undefined, 'noindex, nofollow']);
    const bundle = requests.filter(({ path }) => !path.includes('/api/'));
    expect(bundle.reduce((total, { size }) => total + size, 0)).toBeLessThan(25_000);
    expect((await fetch(`${url}/graphql`)).status).toBe(403);
  } finally {
    await nginx.stop();
  }
});

test('a clerk copies the link and replaces it, which ends a page that is open', async () => {
  browser.tolerate(/status of 403/);
  const { firm, invoice, link } = await partPaid({}, { language: 'de' });
  const customer = await browser.visit(world.server, link);
  await see(customer, 'Kunde AG');

  const page = await browser.open(firm, `/invoices/${invoice.id}`, { permissions: CLIPBOARD });
  await button(page, 'Copy link').click();
  await button(page, 'Copied').waitFor();
  expect(await clipboardOf(page)).toBe(link);
  await button(page, 'Replace link').click();
  await completeDialog(page, 'Replace');
  const replacement = await linkOf(firm, invoice);
  expect(replacement).not.toBe(link);
  await eventually(async () => expect(await field(page, 'Link to the page').inputValue()).toBe(replacement));

  await returnToTab(customer);
  await see(customer, 'Dieser Link funktioniert nicht');
  expect(await customer.locator('body').innerText()).not.toMatch(/Kunde AG|INV-|EUR/);
  expect(await seriousViolations(customer)).toEqual([]);
  await customer.goto(replacement);
  await see(customer, 'Kunde AG');
});

test('a page that could not load, and a download that failed, say so and recover', async () => {
  browser.tolerate(/ERR_CONNECTION_RESET/);
  const { link } = await partPaid();
  const page = await browser.visit(world.server, 'about:blank', { locale: 'fr-CA' });
  await page.route('**/api/invoice', (route) => route.abort('connectionreset'));
  await page.goto(link);
  await see(page, 'La facture n’a pas pu être chargée');
  await page.unrouteAll();
  await see(page, 'Amount due');

  await page.route('**/api/invoice.pdf', (route) => route.abort('connectionreset'), { times: 1 });
  await button(page, 'Download PDF').click();
  await see(page.getByRole('alert'), 'could not be downloaded');
  expect(await download(page, 'Download PDF')).toMatch(/^%PDF/);
  await page.getByText('could not be downloaded').waitFor({ state: 'detached' });
});

test('an address that only claims a payment changes nothing, and without the link it shows no invoice', async () => {
  browser.tolerate(new RegExp(`another origin: ${stripe.standIn.url}/`));
  const { link, page: api } = await invoiceToPay(world, stripe);
  const page = await browser.visit(world.server, link, { viewport: PHONE });
  await button(page, 'Pay USD 100.00').waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Pay USD 100.00').click();
  await see(page, '10000 usd');

  const successPath = `/pay/?invoice=${(await api.view()).invoiceId}&paid`;
  await page.goto(successPath);
  await button(page, 'Pay USD 100.00').waitFor();
  expect(page.url()).toBe(link);

  const otherTab = await browser.visit(world.server, successPath);
  await see(otherTab, 'Open the link to your invoice again');
  expect(await otherTab.locator('body').innerText()).not.toMatch(/INV-|USD/);
});

import { mkdtempSync, rmSync } from 'node:fs';
import { ask } from '../cli/requests';
import { PASSWORD } from '../support/people';
import { serve, stopProcesses } from '../support/process';
import { button, field, problemOf, see, seriousViolations, useBrowser } from './browser';

const browser = useBrowser();
const QUITTANCE_DATA_DIR = mkdtempSync('/tmp/quittance-first-start-');

afterAll(async () => {
  await stopProcesses();
  rmSync(QUITTANCE_DATA_DIR, { recursive: true });
});

test('the link that the first start prints sets the firm up once, and the key beside it still works', async () => {
  browser.tolerate(/status of 400/);
  const server = await serve({ QUITTANCE_DATA_DIR });
  const [url] = await server.waitForOutput(/\S+\/set-up#\S+/);
  const page = await browser.visit(server, url, { timezoneId: 'Europe/Berlin' });
  await field(page, 'Currency').selectOption('EUR');
  await field(page, 'Your name').fill('First Admin');
  await field(page, 'Email').fill('owner@example.com');
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Set up').click();
  expect(await problemOf(page, field(page, 'Your firm’s name'))).toMatch(/name/);
  expect(await seriousViolations(page)).toEqual([]);
  await field(page, 'Your firm’s name').fill('Example Studio');
  await button(page, 'Set up').dblclick();
  await see(page, '1 of 5 done');
  await see(page.getByRole('banner'), 'First Admin');
  expect(await ask(server, '{ tenant { name currency timeZone } }')).toEqual({
    tenant: { name: 'Example Studio', currency: 'EUR', timeZone: 'Europe/Berlin' },
  });
  await see(await browser.visit(server, url), 'This link does not work');
});

import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type axe from 'axe-core';
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from 'playwright-core';
import type { Firm } from '../support/firm';
import { PASSWORD } from '../support/people';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');
const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 375, height: 740 };
export const SIZES = [
  ['desktop', DESKTOP],
  ['phone', PHONE],
] as const;

/** Call at the top of a test file. A test fails if a page logs an error or asks another origin for anything. */
export function useBrowser() {
  let browser: Browser;
  let contexts: BrowserContext[] = [];
  let faults: string[] = [];
  let tolerated: RegExp[] = [];

  beforeAll(async () => {
    const executablePath = process.env
      .PATH!.split(delimiter)
      .map((folder) => join(folder, 'chromium'))
      .find(existsSync);
    if (!executablePath) throw new Error('There is no chromium on the PATH.');
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());
  afterEach(async () => {
    const unexpected = faults.filter((fault) => !tolerated.some((pattern) => pattern.test(fault)));
    await Promise.all(contexts.map((context) => context.close()));
    [contexts, faults, tolerated] = [[], [], []];
    expect(unexpected).toEqual([]);
  });

  async function visit({ url }: { url: string }, path: string, options: BrowserContextOptions = {}) {
    const context = await browser.newContext({
      baseURL: url,
      locale: 'en-US',
      viewport: DESKTOP,
      ...options,
    });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    const checkOrigin = (target: string) => {
      if (new URL(target.replace(/^ws/, 'http')).origin !== url) faults.push(`another origin: ${target}`);
    };
    context.on('request', (request) => checkOrigin(request.url()));
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(String(error.error().stack)));
    const page = await context.newPage();
    page.on('websocket', (socket) => checkOrigin(socket.url()));
    await page.goto(path);
    return page;
  }

  return {
    visit,
    /** The dashboard at this path, signed in with the firm's key. */
    async open(firm: Firm, path: string, options?: BrowserContextOptions) {
      const page = await visit(firm, path, options);
      await signIn(page, firm.apiKey);
      await page.getByRole('banner').waitFor();
      return page;
    },
    /** The same, as a person who has the tests' usual password. */
    async openAs(server: { url: string }, email: string, path: string, options?: BrowserContextOptions) {
      const page = await visit(server, path, options);
      await signInAs(page, email, PASSWORD);
      await page.locator('.shell').waitFor();
      return page;
    },
    /** For a test that breaks requests on purpose, each of which Chromium logs. */
    tolerate: (pattern: RegExp) => void tolerated.push(pattern),
  };
}

export async function signIn(page: Page, apiKey: string) {
  const useKey = button(page, 'Use an API key');
  await useKey.or(field(page, 'API key')).waitFor();
  if (await useKey.isVisible()) await useKey.click();
  await field(page, 'API key').fill(apiKey);
  await button(page, 'Sign in').click();
}

/** Sends the first step of a person's sign-in. */
export async function signInAs(page: Page, email: string, password: string) {
  await field(page, 'Email').fill(email);
  await field(page, 'Password').fill(password);
  await button(page, 'Sign in').click();
}

export async function signOut(page: Page) {
  await button(page, 'Sign out').click();
  await button(page, 'Sign in').waitFor();
}

export async function hasSession(page: Page) {
  return (await page.context().cookies()).some(({ name }) => name === 'quittance_session');
}

export function button(scope: Page | Locator, name: string | RegExp) {
  return scope.getByRole('button', { name, exact: true });
}

export function link(scope: Page | Locator, name: string) {
  return scope.getByRole('link', { name, exact: true });
}

export function field(scope: Page | Locator, label: string) {
  return scope.getByLabel(label, { exact: true });
}

export function see(scope: Page | Locator, text: string | RegExp) {
  return scope.getByText(text).first().waitFor();
}

export async function chooseAction(page: Page, name: string, menu = 'More actions') {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name }).click();
}

/** Fills the open dialog's fields in, by label, and sends it. */
export async function sendDialog(page: Page, submit: string, fields: Record<string, string> = {}) {
  const dialog = page.getByRole('dialog');
  for (const [label, text] of Object.entries(fields)) await field(dialog, label).fill(text);
  await button(dialog, submit).click();
}

/** The same, for a dialog that is expected to succeed. */
export async function completeDialog(page: Page, submit: string, fields?: Record<string, string>) {
  await sendDialog(page, submit, fields);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** The refusal that a screen reader would announce with this field. */
export async function problemOf(page: Page, control: Locator) {
  await control.and(page.locator('[aria-invalid=true]')).waitFor();
  return page.locator(`[id="${await control.getAttribute('aria-describedby')}"]`).innerText();
}

export async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFile(await file.path(), 'utf8');
}

/** By all of axe's rules, or by the one that is named. */
export async function seriousViolations(page: Page, rule?: string) {
  if (!(await page.evaluate('window.axe !== undefined'))) await page.evaluate(AXE);
  const options = JSON.stringify({ resultTypes: ['violations'], runOnly: rule });
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${options})`);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Waits until the view has its title and nothing in it is loading. */
export async function loaded(page: Page) {
  await page.locator('body:has(h1):not(:has([aria-busy=true]))').waitFor({ state: 'attached' });
}

import { examineBankLines } from '../../src/features/banking/matching/examine-lines';
import { markOverdue } from '../../src/features/invoices/overdue';
import { sumEntries } from '../../src/features/ledger/period-totals';
import { issueRecurringInvoices } from '../../src/features/recurring/job';
import type { Job } from '../../src/platform/jobs/job';
import { type Bank, newBank } from '../banking/bank';
import { camt } from '../banking/files';
import { Office } from '../stripe/payouts/office';
import { pay, sessionsOf } from '../stripe/stand-in/checkout-sessions';
import { useStripe } from '../stripe/stand-in/connect';
import { Funds } from '../stripe/stand-in/funds';
import type { Firm, Reply } from '../support/firm';
import { runOnce } from '../support/jobs';
import { linkOf, openPage } from '../support/payment-page';
import { Browser, PASSWORD } from '../support/people';
import { useWorld } from '../support/world';

export const CLERK = 'clerk@example.com';

type StatementLine = [on: string, cents: number, name: string, text: string];

/** A firm in Berlin, with its bank and its account at Stripe. The clock moves, and jobs run, only when a test says so. */
export class Studio {
  private now = new Date('2025-01-01T11:00:00Z');
  private readonly stripe = useStripe();
  readonly world = useWorld({ env: this.stripe.env, clock: () => this.now });
  owner!: Firm;
  bank!: Bank;
  office!: Office;

  /** Call at the top of a test file. */
  constructor() {
    beforeAll(async () => {
      const { firm, account } = await this.stripe.newFirm(this.world, { currency: 'EUR', timeZone: 'Europe/Berlin' });
      this.owner = firm;
      this.bank = await newBank(firm, { currency: 'EUR' });
      this.office = new Office(this.world, firm, Object.assign(new Funds(account), { settlesIn: ['eur'] }));
    });
  }

  /** Goes to each of these days in turn, and does there what a worker would. */
  async reach(...days: string[]) {
    for (const day of days) {
      this.now = new Date(`${day}T11:00:00Z`);
      await this.run(issueRecurringInvoices, markOverdue, sumEntries);
    }
  }

  async run(...jobs: Job[]) {
    for (const job of jobs) while ((await runOnce(this.world.server.services, job, this.owner.tenantId)) === 'now');
  }

  /** A session does not last the night. */
  async clerk() {
    const browser = new Browser(this.owner.url);
    expect(await browser.post('sign-in', { email: CLERK, password: PASSWORD })).toMatchObject({ isSignedIn: true });
    return browser.firm(this.owner.tenantId);
  }

  async customerId(name: string): Promise<string> {
    return (await this.owner.list('customers', 'id name')).find((customer) => customer.name === name).id;
  }

  async invoice(number: string): Promise<Reply> {
    const select = 'id number status amountDue { amount } customer { id } lines { id }';
    return (await this.owner.list('invoices', select)).find((invoice) => invoice.number === number);
  }

  /** Imports the bank's statement, and lets the certain lines be booked. */
  async importStatement(from: string, through: string, [opening, closing]: [number, number], lines: StatementLine[]) {
    const entries = lines.map(([on, cents, name, text]) => ({ on, cents, name, text }));
    await this.bank.import(camt(entries, { currency: 'EUR', from, through, opening, closing }));
    await this.run(examineBankLines);
    await this.office.sync();
  }

  /** Oldest first. */
  async waitingLines() {
    const lines = await this.bank.lines('id text status suggestions { summary input }');
    return lines.filter(({ status }) => status === 'UNMATCHED');
  }

  /** The customer presses Pay twice on the invoice's page, and pays by card. Gives what the page then shows. */
  async payOnPage(number: string, eurosForADollar: number) {
    const { account, funds } = this.office;
    funds.rates = { usd: eurosForADollar };
    const page = openPage(await linkOf(this.owner, await this.invoice(number)));
    const [first, second] = [await page.post('start'), await page.post('start')];
    expect(second).toEqual(first);
    await pay(account, sessionsOf(account, 'open').find(({ url }) => url === first.url)!.id);
    await this.office.sync();
    return page.view();
  }
}

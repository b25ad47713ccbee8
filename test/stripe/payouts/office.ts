import { bookStripeBalance } from '../../../src/features/stripe/payouts/book-job';
import { fetchFromStripe } from '../../../src/features/stripe/payouts/fetch-job';
import { verifyBooks } from '../../../src/platform/verify/verify';
import { eventually } from '../../support/eventually';
import type { Firm, Reply } from '../../support/firm';
import { runOnce } from '../../support/jobs';
import { useWorld, type World } from '../../support/world';
import { useStripe } from '../stand-in/connect';
import { Funds } from '../stand-in/funds';

export const FIRST_DAY = '2031-03-03';

const ITEM =
  'id stripeId sourceId kind status reason message accountCode canBeAssigned transactions { id effectiveOn }';
const FIGURES = ['atStripe', 'inLedger', 'notBooked', 'bookedSince', 'difference'];

/** Call at the top of a test file. Stripe and the servers share a clock, which each test finds at noon on the first day. */
export function useOffices() {
  let now = 0;
  const clock = () => new Date(now);
  const reset = () => void (now = Date.parse(`${FIRST_DAY}T12:00:00Z`));
  reset();
  beforeEach(reset);
  const stripe = useStripe();
  const options = { env: stripe.env, clock };
  const world = useWorld(options);

  async function open({
    startsOn = FIRST_DAY,
    ...tenant
  }: { startsOn?: string; currency?: string; timeZone?: string } = {}) {
    const { firm, account } = await stripe.newFirm(world, tenant);
    await firm.mutate('configureStripePayouts', { startsOn });
    return new Office(world, firm, new Funds(account));
  }

  function pass({ days = 0, minutes = 0 }) {
    now += (days * 1_440 + minutes) * 60_000;
  }

  return { world, options, open, pass };
}

/** A firm whose fees and payouts are booked, with its account at Stripe. No worker runs unless a test starts one. */
export class Office {
  readonly account;

  constructor(
    private readonly world: World,
    readonly firm: Firm,
    readonly funds: Funds,
  ) {
    this.account = funds.account;
  }

  /** Sends an invoice of 100.00, or of this price, which is paid by card. */
  async sell(units = 10_000, currency = 'USD', unitPrice = (units / 100).toFixed(2)) {
    const invoice = await this.firm.invoice({ unitPrice, currency });
    return this.funds.charge(units, currency.toLowerCase(), invoice.id);
  }

  /** Does what a worker would, with a fetch that is asked for now. */
  async sync() {
    await this.firm.mutate('fetchStripeBalance', {});
    await this.work();
  }

  async work(services = this.world.server.services) {
    while ((await runOnce(services, fetchFromStripe, this.firm.tenantId)) === 'now');
    await this.book(services);
  }

  async book(services = this.world.server.services) {
    // Stripe is answered before its event is booked.
    await eventually(async () => {
      const { stripeEvents } = await this.firm.query('{ stripeEvents(status: RECEIVED) { totalCount } }');
      expect(stripeEvents.totalCount).toBe(0);
    });
    while ((await runOnce(services, bookStripeBalance, this.firm.tenantId)) === 'now');
  }

  /** Oldest first. */
  async items(): Promise<Reply[]> {
    return (await this.firm.list('stripeBalanceTransactions', ITEM)).reverse();
  }

  async item(kind: string) {
    return (await this.items()).findLast((item) => item.kind === kind);
  }

  async waiting() {
    return (await this.items()).flatMap(({ kind, reason }) => (reason ? `${kind}: ${reason}` : [])).sort();
  }

  async assign(kind: string, accountCode: string) {
    const balanceTransactionId = (await this.item(kind)).id;
    await this.firm.mutate('assignStripeBalanceTransaction', { balanceTransactionId, accountCode });
  }

  async payment(externalId: string) {
    await this.book();
    return (await this.firm.list('payments', 'id externalId')).find((payment) => payment.externalId === externalId);
  }

  async state() {
    return (await this.firm.query('{ stripePayouts { startsOn isPaused isFetching fetchedAt failure } }'))
      .stripePayouts;
  }

  /** By currency. */
  async comparison() {
    const select = FIGURES.map((name) => `${name} { amount }`).join(' ');
    const { stripeBalances } = await this.firm.query(`{ stripeBalances { currency ${select} } }`);
    const figuresOf = (row: Reply) => Object.fromEntries(FIGURES.map((name) => [name, row[name].amount]));
    return Object.fromEntries(stripeBalances.map((row: Reply) => [row.currency, figuresOf(row)]));
  }

  async problems() {
    return (await verifyBooks(this.world.server.services.database, this.firm.tenantId)).problems;
  }

  /** Nothing waits, the ledger has Stripe's balance in every currency, and `verify` passes. */
  async expectSettled() {
    expect(await this.waiting()).toEqual([]);
    const rows: Reply[] = Object.values(await this.comparison());
    expect(rows.map(({ inLedger }) => inLedger)).toEqual(rows.map(({ atStripe }) => atStripe));
    expect(await this.problems()).toEqual([]);
  }
}

// A clerk who is never away keeps each schedule by a wall calendar. The server, whose worker runs only now and then,
// must bill the same periods at the same prices. To search further: CALENDAR_RUNS=500 npx jest calendar-properties
import fc from 'fast-check';
import { verifyBooks } from '../../src/platform/verify/verify';
import { newSchedule, useClockedWorld, work } from './schedules';
import { beginsPeriod, DAY, DAYS, EPOCH, numberOf, wallDayAt, ZONES } from './wall-calendar';

const { world, setClock } = useClockedWorld();

const RUNS = Number(process.env.CALENDAR_RUNS ?? 12);
const textOf = (number: number) => DAYS[number]!.text;
const lines = (price: number) => [{ description: 'Plan', unitPrice: String(price) }];

const length = fc.constantFrom(
  ...[1, 2].map((every) => ({ interval: 'WEEK', every })),
  ...[1, 1, 1, 3].map((every) => ({ interval: 'MONTH', every })),
  { interval: 'YEAR', every: 1 },
);
const timing = fc.constantFrom('IN_ADVANCE', 'IN_ARREARS');
const change = fc.oneof(
  { weight: 6, arbitrary: fc.constant({ verb: 'work' }) },
  { weight: 2, arbitrary: fc.constant({ verb: 'pause' }) },
  { weight: 4, arbitrary: fc.constant({ verb: 'resume' }) },
  { weight: 2, arbitrary: fc.record({ verb: fc.constant('update'), length }) },
  { weight: 1, arbitrary: fc.record({ verb: fc.constant('update'), timing }) },
  { weight: 1, arbitrary: fc.record({ verb: fc.constant('update'), price: fc.integer({ min: 1, max: 999 }) }) },
);
/** Seconds from midnight in winter time: either side of it, and of midnight in summer time. */
const nearMidnight = fc.constantFrom(-3_601, -3_600, -1, 0, 43_200);
const story = fc.record({
  zone: fc.constantFrom(...Object.keys(ZONES)),
  // 2032 is a leap year, and 2100 is not. Each has days that some months lack, or leads up to a change of the clocks.
  around: fc.constantFrom('2031-01-31', '2031-08-31', '2031-12-30', '2032-02-29', '2032-03-28', '2099-11-30'),
  schedules: fc.array(
    fc.record({
      length,
      timing,
      startsAfter: fc.constantFrom(0, 0, 0, -1, 1, 7),
      lasts: fc.option(fc.integer({ min: 366, max: 600 }), { freq: 2 }),
      catchUp: fc.boolean(),
    }),
    { minLength: 3, maxLength: 3 },
  ),
  createdAfter: fc.constantFrom(-5, 0, 1, 45),
  steps: fc.array(
    fc.record({
      // It waits for the next billing day, so that much happens right at one, or else for some days.
      onBillingDay: fc.boolean(),
      wait: fc.integer({ min: 0, max: 60 }),
      second: nearMidnight,
      which: fc.nat(2),
      change,
    }),
    { minLength: 24, maxLength: 24 },
  ),
  endsAtStep: fc.integer({ min: 10, max: 60 }),
});

class Clerk {
  status = 'ACTIVE';
  price = 100;
  /** What is owed, and what the worker has made of that, with the invoice's date. */
  readonly owed: string[] = [];
  readonly invoiced: string[] = [];
  private first: number;

  constructor(
    private unbilled: number,
    private readonly lastStart: number,
    public length: { interval: string; every: number },
    public timing: string,
  ) {
    this.first = unbilled;
  }

  get following() {
    let number = this.unbilled + 1;
    while (!beginsPeriod(number, this.first, this.length.interval, this.length.every)) number++;
    return number;
  }

  get billingDay() {
    return this.timing === 'IN_ADVANCE' ? this.unbilled : this.following;
  }

  leaveOutWhile(isLeftOut: (start: number) => boolean) {
    while (isLeftOut(this.unbilled)) this.unbilled = this.following;
  }

  changeLength(length: Clerk['length']) {
    if (length.interval !== this.length.interval || length.every !== this.length.every) this.first = this.unbilled;
    this.length = length;
  }

  lookAtCalendar(today: number) {
    while (this.status === 'ACTIVE' && this.unbilled <= this.lastStart && this.billingDay <= today) {
      this.owed.push(`${textOf(this.unbilled)} ${textOf(this.following - 1)}: DATE ${this.price}.00`);
      this.unbilled = this.following;
    }
    if (this.unbilled > this.lastStart) this.status = 'ENDED';
  }

  seeWorkerRun(today: number) {
    this.invoiced.push(...this.owed.splice(0).map((line) => line.replace('DATE', textOf(today))));
  }
}

test(
  'whatever happens to schedules, they bill what a clerk with a wall calendar would',
  async () => {
    let invoiceCount = 0;
    const property = fc.asyncProperty(story, async ({ zone, around, schedules, createdAfter, steps, endsAtStep }) => {
      const midnightOf = (number: number) => number * DAY - ZONES[zone]!.hours * 3_600;
      let now = midnightOf(numberOf(around) + createdAfter) + 43_200;
      let today = wallDayAt(zone, now);
      setClock(new Date((EPOCH + now) * 1_000));
      const firm = await world.newFirm({ timeZone: zone });

      const pairs = [];
      for (const { length, timing, startsAfter, lasts, catchUp } of schedules) {
        const start = numberOf(around) + startsAfter;
        const end = lasts && start + lasts;
        const clerk = new Clerk(start, end ?? Infinity, length, timing);
        if (!catchUp) clerk.leaveOutWhile((day) => day < today);
        clerk.lookAtCalendar(today);
        const input = { ...length, timing, catchUp, startsOn: textOf(start), endsOn: end && textOf(end) };
        pairs.push({ clerk, schedule: await newSchedule(firm, input) });
      }

      const lastStep = { onBillingDay: false, wait: 1, second: 0, which: 0, change: { verb: 'work' } };
      for (const [index, { onBillingDay, wait, second, which, change }] of [...steps, lastStep].entries()) {
        const { clerk, schedule } = pairs[which]!;
        now = Math.max(now, midnightOf(onBillingDay ? clerk.billingDay : today + wait) + second);
        setClock(new Date((EPOCH + now) * 1_000));
        while (today < wallDayAt(zone, now)) {
          today++;
          for (const pair of pairs) pair.clerk.lookAtCalendar(today);
        }

        const { verb, length, timing, price }: Partial<Pick<Clerk, 'length' | 'timing' | 'price'>> & { verb: string } =
          index === endsAtStep && index < steps.length ? { verb: 'end' } : change;
        if (verb === 'work') {
          await work(world.server, firm);
          for (const pair of pairs) pair.clerk.seeWorkerRun(today);
        } else if (clerk.status !== 'ENDED') {
          await schedule.change(verb, verb === 'update' ? { ...length, timing, lines: price && lines(price) } : {});
          if (verb !== 'pause' && clerk.status === 'PAUSED') clerk.leaveOutWhile(() => clerk.billingDay < today);
          clerk.status = { pause: 'PAUSED', resume: 'ACTIVE', end: 'ENDED' }[verb] ?? clerk.status;
          clerk.changeLength(length ?? clerk.length);
          clerk.timing = timing ?? clerk.timing;
          clerk.price = price ?? clerk.price;
          clerk.lookAtCalendar(today);
        }
      }

      for (const { clerk, schedule } of pairs) {
        expect(await schedule.billed()).toEqual(clerk.invoiced.slice(-250));
        const nextOn = clerk.status === 'ACTIVE' ? textOf(clerk.billingDay) : null;
        expect(await schedule.read('status nextOn')).toEqual({ status: clerk.status, nextOn });
        invoiceCount += clerk.invoiced.length;
      }
      expect((await verifyBooks(world.server.services.database, firm.tenantId)).problems).toEqual([]);
    });
    await fc.assert(property, { seed: 46, numRuns: RUNS, endOnFailure: true });
    expect(invoiceCount).toBeGreaterThan(20 * RUNS);
  },
  RUNS * 10_000,
);

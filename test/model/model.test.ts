// To search further: MODEL_SEEDS=a,b,c MODEL_STEPS=3000 npx jest test/model
import { verifyBooks } from '../../src/reports/verify/verify';
import { useWorld } from '../support/world';
import { compareEveryDay, compareRecords, NEGATIVE_ON_SOME_DAY } from './comparisons';
import { Model } from './model';
import { Run } from './run';
import { shift } from './units';
import { MAX_BACKDATING_DAYS, MUTATIONS, Workload } from './workload';

const SEEDS = (process.env.MODEL_SEEDS ?? '1,2').split(',');
const STEPS = Number(process.env.MODEL_STEPS ?? 500);
const FIRST_DAY = '2024-02-10';

const COMMON_REFUSALS = [
  'ALREADY_REVERSED',
  'AMOUNT_MISMATCH',
  'AMOUNT_TOO_LARGE',
  'CURRENCY_MISMATCH',
  'DATE_TOO_EARLY',
  'DUPLICATE_EXTERNAL_ID',
  'FUTURE_DATE',
  'INVALID_INVOICE_STATUS',
  'INVOICE_ALREADY_PAID',
  'PERIOD_CLOSED',
];

let model = new Model(FIRST_DAY);
const world = useWorld({ clock: () => new Date(`${model.today}T12:00:00Z`) });

test.each(SEEDS)(
  'random operations from seed %s leave the books that the model expects, on every day',
  async (seed) => {
    model = new Model(FIRST_DAY);
    const firm = await world.newFirm();
    const workload = new Workload(seed, model, [(await firm.customer()).id, (await firm.customer()).id]);
    const run = new Run(firm, model, workload);

    for (let step = 1; step <= STEPS; step++) {
      if (workload.chance(7)) model.today = shift(model.today, 1);
      await run.step();
      if (step % 50 === 0 || step === STEPS) await compareRecords(firm, model);
    }

    await compareEveryDay(firm, model, shift(FIRST_DAY, -MAX_BACKDATING_DAYS - 1));
    expect(await world.sql(NEGATIVE_ON_SOME_DAY, [firm.tenantId])).toEqual([]);
    expect(await verifyBooks(world.server.services.database, firm.tenantId)).toMatchObject({ ok: true, problems: [] });
    expect([...MUTATIONS, ...COMMON_REFUSALS].filter((outcome) => !run.outcomes.has(outcome))).toEqual([]);
  },
  STEPS * 600,
);

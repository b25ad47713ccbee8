import type { CreateRecurringInvoiceInput } from '../../src/features/recurring/api/schedule.inputs';
import { pauseRecurringInvoice } from '../../src/features/recurring/change-status';
import { createRecurringInvoice } from '../../src/features/recurring/create-recurring-invoice';
import { recordFailures } from '../../src/features/recurring/periods';
import { RecurringPeriod } from '../../src/features/recurring/recurring-period.entity';
import { present } from '../../src/platform/values/collections';
import type { Operation } from '../../src/platform/writer/operation';
import { CONSULTING, TODAY } from '../books';
import { until } from '../load';
import { daysAgo, inBulk, type Lines } from './line';
import type { Scene } from './scene';

const ROW = 'status nextOn customer { name } template { total { amount } }';

function aNewSchedule(scene: Scene): CreateRecurringInvoiceInput {
  return { customerId: scene.nextCustomerId(), lines: [CONSULTING], interval: 'MONTH', startsOn: daysAgo(-30) };
}

async function aSchedule(scene: Scene, input?: object): Promise<{ recurringInvoiceId: string }> {
  const { recurringInvoice } = await scene.do(createRecurringInvoice, { ...aNewSchedule(scene), ...input });
  return { recurringInvoiceId: recurringInvoice.id };
}

async function aPausedSchedule(scene: Scene): Promise<{ recurringInvoiceId: string }> {
  const schedule = await aSchedule(scene);
  await scene.do(pauseRecurringInvoice, schedule);
  return schedule;
}

/** In one commit, or a worker could issue the period first. None will try it for a minute. */
const addFailedPeriod: Operation<CreateRecurringInvoiceInput, { periodId: string }> = {
  name: 'addFailedPeriod',
  returns: {},

  async decide(books, input) {
    const recurringInvoiceId = (await books.run(createRecurringInvoice, input)).recurringInvoice.id;
    await books.run(pauseRecurringInvoice, { recurringInvoiceId });
    const [period] = await books.transaction.findAll(RecurringPeriod, 'recurringInvoiceId', [recurringInvoiceId]);
    const periodId = present(period).id;
    await books.run(recordFailures, { failures: [{ periodId, code: null, reason: 'Made to wait.' }] });
    return { periodId };
  },
};

function aFailedPeriod(scene: Scene): Promise<{ periodId: string }> {
  return scene.do(addFailedPeriod, { ...aNewSchedule(scene), startsOn: TODAY });
}

export const recurring: Lines = {
  async examples(scene) {
    await scene.many(500, () => aSchedule(scene));
    const billed = await aSchedule(scene, { startsOn: daysAgo(700), catchUp: true });
    await scene.mutate('updateRecurringInvoice', billed);
    const isBilled = async (): Promise<boolean> =>
      (await scene.findIds(`recurringInvoice(id: "${billed.recurringInvoiceId}") { invoices { nodes { id } } }`))
        .length > 0;
    await until('the schedule has caught up', isBilled);
    return billed;
  },
  lines: [
    { query: `recurringInvoices { nodes { ${ROW} } }` },
    {
      query: `recurringInvoices(orderBy: { key: NEXT_ON, direction: ASC }) { nodes { ${ROW} } }`,
      label: 'what comes next',
    },
    {
      query: `recurringInvoice(id: $recurringInvoiceId) {
        ${ROW} periods { nodes { startsOn invoice { number } } } invoices { nodes { number } } events { nodes { type } } }`,
    },
    { query: 'failedRecurringPeriods { nodes { failureReason } }' },
    { query: 'recurringRevenue { monthly { amount } }', grows: true },
    { query: `previewRecurringInvoice(input: { interval: MONTH, startsOn: "${TODAY}" }) { periods { billingDay } }` },
    { mutation: 'createRecurringInvoice', input: aNewSchedule },
    inBulk('createRecurringInvoices', 'schedules', aNewSchedule),
    {
      mutation: 'updateRecurringInvoice',
      input: async (scene) => ({ ...(await aSchedule(scene)), every: 3, lines: [CONSULTING] }),
    },
    { mutation: 'pauseRecurringInvoice', input: aSchedule },
    { mutation: 'resumeRecurringInvoice', input: aPausedSchedule },
    { mutation: 'endRecurringInvoice', input: aSchedule },
    { mutation: 'issueRecurringPeriod', input: aFailedPeriod },
    { mutation: 'skipRecurringPeriod', input: aFailedPeriod },
  ],
};

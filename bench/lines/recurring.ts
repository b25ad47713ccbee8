import type { CreateRecurringInvoiceInput } from '../../src/features/recurring/api/schedule.inputs';
import { pauseRecurringInvoice } from '../../src/features/recurring/change-status';
import { createRecurringInvoice } from '../../src/features/recurring/create-recurring-invoice';
import { recordFailures } from '../../src/features/recurring/periods';
import { RecurringPeriod } from '../../src/features/recurring/recurring-period.entity';
import { present } from '../../src/platform/values/collections';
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

async function aPausedSchedule(scene: Scene, input?: object): Promise<{ recurringInvoiceId: string }> {
  const schedule = await aSchedule(scene, input);
  await scene.do(pauseRecurringInvoice, schedule);
  return schedule;
}

/** One that no worker will try for a minute, so that the line finds it still waiting. */
async function aFailedPeriod(scene: Scene): Promise<{ periodId: string }> {
  const { recurringInvoiceId } = await aPausedSchedule(scene, { startsOn: TODAY });
  const [period] = await scene.books.database.run('background', scene.firm.tenantId, (transaction) =>
    transaction.findAll(RecurringPeriod, 'recurringInvoiceId', [recurringInvoiceId]),
  );
  const periodId = present(period).id;
  await scene.do(recordFailures, { failures: [{ periodId, code: null, reason: 'Made to wait.' }] });
  return { periodId };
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

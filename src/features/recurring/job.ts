// Each period is a command of its own, so the writer batches them, lets the tenant's other commands take turns with
// them, and keeps one that fails from failing the rest.
import { type Principal, serverTask } from '../../platform/access/principal';
import { isOutage } from '../../platform/database/errors';
import { queryAlongIndexes } from '../../platform/database/planner';
import { type Due, type Job, queryAllTenants } from '../../platform/jobs/job';
import { isOutboundHeld } from '../../platform/jobs/outbound-hold';
import type { Services } from '../../platform/services';
import { pluck } from '../../platform/values/collections';
import { type Day, dayIn } from '../../platform/values/dates';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import { issueRecurringPeriod } from './issue-period';
import { openDuePeriods, PERIODS_AT_ONCE } from './open-periods';
import { type Failure, recordFailures } from './periods';

type Needs = Pick<Services, 'database' | 'writer' | 'clock' | 'logger'>;

interface Waiting {
  periodId: string;
  size: number;
}

const SERVER_FAULT = 'The server could not write this invoice. Its operator will find the cause in the log.';
const HELD =
  'It waits until the operator ends the hold that follows a restore. If it was billed after the backup, enter that invoice again and skip the period.';

const TENANTS = `
  SELECT id AS "tenantId", time_zone AS "timeZone",
    (SELECT min(next_on) FROM recurring_invoices WHERE tenant_id = tenants.id AND next_on > '-infinity') AS "nextOn",
    (SELECT min(next_attempt_at) FROM recurring_periods WHERE tenant_id = tenants.id) <= $1 AS "hasWaiting"
  FROM tenants`;

const WAITING_PERIODS = `
  SELECT id AS "periodId", (
    SELECT line_count + CASE WHEN apply_credit THEN ${STORED_LIST_SIZE} ELSE 0 END FROM invoice_templates
    WHERE tenant_id = $1 AND id = period.template_id
  ) AS size
  FROM recurring_periods AS period WHERE tenant_id = $1 AND next_attempt_at <= $2
  ORDER BY next_attempt_at, id LIMIT ${PERIODS_AT_ONCE}`;

export const issueRecurringInvoices: Job = {
  name: 'issue-recurring-invoices',
  wakeOn: [
    'recurring_invoice.created',
    'recurring_invoice.updated',
    'recurring_invoice.paused',
    'recurring_invoice.resumed',
    'recurring_invoice.ended',
  ],
  concurrency: 4,

  async findDue({ database, clock }) {
    type Found = Due & { timeZone: string; nextOn: Day | null; hasWaiting: boolean | null };
    const tenants = await queryAllTenants<Found>(database, TENANTS, [clock()]);
    return tenants.filter(
      ({ timeZone, nextOn, hasWaiting }) => hasWaiting === true || (nextOn && nextOn <= dayIn(timeZone, clock())),
    );
  },

  run: async (services, { tenantId }) => ((await issueSomePeriods(services, tenantId)) ? 'now' : undefined),
};

/** False if none was waiting. */
export async function issueSomePeriods(services: Needs, tenantId: string): Promise<boolean> {
  const { database, writer, clock } = services;
  const scheduler = serverTask(tenantId, 'scheduler');
  await writer.submit(scheduler, openDuePeriods, {});
  const waiting = await database.run('background', tenantId, (transaction) =>
    queryAlongIndexes<Waiting>(transaction, WAITING_PERIODS, [tenantId, clock()]),
  );
  if (waiting.length === 0) return false;

  // Restored books do not know which periods were billed after the backup, or which numbers those took.
  const failures = (await isOutboundHeld(database))
    ? waiting.map(({ periodId }) => ({ periodId, code: null, reason: HELD }))
    : (await Promise.all(waiting.map((period) => issue(services, scheduler, period)))).flat();
  if (failures.length > 0) await writer.submit(scheduler, recordFailures, { failures });
  return true;
}

/** Gives the failure, if there is one. */
async function issue({ writer, logger }: Needs, scheduler: Principal, { periodId, size }: Waiting): Promise<Failure[]> {
  try {
    const options = { key: periodId, generated: { size } };
    const { userErrors } = await writer.submit(scheduler, issueRecurringPeriod, { periodId }, options);
    const [first] = userErrors;
    if (!first || first.code === 'INVALID_SCHEDULE_STATUS') return [];
    return [{ periodId, code: first.code, reason: pluck(userErrors, 'message').join('\n') }];
  } catch (err) {
    if (isOutage(err)) throw err;
    logger.error({ err, tenantId: scheduler.tenantId, periodId }, 'a recurring invoice could not be issued');
    return [{ periodId, code: null, reason: SERVER_FAULT }];
  }
}

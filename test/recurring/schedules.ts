import { issueRecurringInvoices } from '../../src/features/recurring/job';
import { flat } from '../invoices/billing';
import type { Firm, Reply } from '../support/firm';
import { isDue, runOnce } from '../support/jobs';
import { type TestServer, useWorld } from '../support/world';

export const LINES = [{ description: 'Hosting', unitPrice: '100' }];

/** A monthly schedule for 100, unless the input says otherwise. Makes a customer unless given one. */
export async function newSchedule(firm: Firm, input: Record<string, unknown>) {
  const customerId = input.customerId ?? (await firm.customer()).id;
  const whole = { customerId, lines: LINES, interval: 'MONTH', ...input };
  const { id } = (await firm.mutate('createRecurringInvoice', whole)).recurringInvoice;
  const change = async (verb: string, changes?: object) =>
    (await firm.mutate(`${verb}RecurringInvoice`, { recurringInvoiceId: id, ...changes })).recurringInvoice;
  const read = async (select: string) => flat(await firm.read('RecurringInvoice', id, select));
  const oldestFirst = async (list: string, select: string): Promise<Reply[]> =>
    (await read(`${list}(first: 250) { nodes { ${select} } }`))[list].nodes.reverse();
  return {
    id,
    customerId,
    change,
    read,
    periods: (select = 'id status failureCode failureReason failureCount') => oldestFirst('periods', select),
    invoices: (select: string) => oldestFirst('invoices', select),
    /** Each invoice as "from through: issuedOn total". */
    billed: async () =>
      (await oldestFirst('invoices', 'servicePeriod { from through } issuedOn total { amount }')).map(
        ({ servicePeriod: { from, through }, issuedOn, total }) => `${from} ${through}: ${issuedOn} ${total}`,
      ),
  };
}

export type Schedule = Awaited<ReturnType<typeof newSchedule>>;

/** A period that is due, and that no worker has issued. */
export async function duePeriod(firm: Firm, customerId: string) {
  const schedule = await newSchedule(firm, { customerId, startsOn: '2020-01-01', interval: 'YEAR', catchUp: true });
  await schedule.change('pause');
  return (await schedule.periods('id recurringInvoice { id }'))[0];
}

/** What a worker would do for this firm now, if its look finds any. */
export async function work({ services }: TestServer, { tenantId }: Firm) {
  if (!(await isDue(services, issueRecurringInvoices, tenantId))) return;
  while ((await runOnce(services, issueRecurringInvoices, tenantId)) === 'now');
}

/** A world whose clock stands still wherever it is put, and in which a worker runs only when told to. */
export function useClockedWorld() {
  let now = new Date('2031-01-01T12:00:00Z');
  const clock = () => now;
  const world = useWorld({ clock });
  /** An instant, or noon of a day in UTC. */
  const setClock = (time: string | Date) => {
    now = new Date(typeof time === 'string' && time.length === 10 ? `${time}T12:00:00Z` : time);
  };
  return {
    world,
    clock,
    setClock,
    newFirmOn(day: string, options?: Parameters<typeof world.newFirm>[0]) {
      setClock(day);
      return world.newFirm(options);
    },
    async workOn(firm: Firm, ...times: string[]) {
      for (const time of times) {
        setClock(time);
        await work(world.server, firm);
      }
    },
  };
}

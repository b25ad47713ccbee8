import { archiveCustomer } from '../../features/customers/archive';
import { createCustomer } from '../../features/customers/create-customer';
import { settleInvoice } from '../../features/payments/settle-invoice';
import type { CreateRecurringInvoiceInput } from '../../features/recurring/api/schedule.inputs';
import { endRecurringInvoice, pauseRecurringInvoice } from '../../features/recurring/change-status';
import { createRecurringInvoice } from '../../features/recurring/create-recurring-invoice';
import { issueSomePeriods } from '../../features/recurring/job';
import { updateRecurringInvoice } from '../../features/recurring/update-recurring-invoice';
import type { Database } from '../../platform/database/database';
import { pick, present } from '../../platform/values/collections';
import { parseCurrency } from '../../platform/values/currency';
import { addDays } from '../../platform/values/dates';
import { parseDecimal } from '../../platform/values/decimal';
import type { Plain } from '../../platform/writer/operation';
import type { DemoWriter, Later } from './demo-writer';

type Plan = Pick<Plain<CreateRecurringInvoiceInput>, 'lines'>;

const SENT_ON = `
  SELECT id FROM invoice_summaries WHERE tenant_id = $1 AND issued_on = $2 AND status = 'SENT'
    AND id IN (SELECT invoice_id FROM recurring_periods WHERE tenant_id = $1) ORDER BY id`;

/** The firm's subscriptions: one of each kind and status, and one with a period that cannot be issued. */
export class DemoSchedules {
  constructor(
    private readonly database: Database,
    private readonly tenantId: string,
    private readonly writer: DemoWriter,
    private readonly later: Later,
  ) {}

  async create(customerIds: string[]): Promise<void> {
    const { writer, later } = this;
    const customer = (index: number): string => present(customerIds[index]);
    const hosting = await this.add(customer(0), 3, plan('Hosting', '89'));
    later(100, () => writer.do(updateRecurringInvoice, { ...hosting, ...plan('Hosting', '99') }));
    await this.add(customer(1), 10, { ...plan('Support plan', '450'), timing: 'IN_ARREARS', applyCredit: true });
    await this.add(customer(2), 17, { ...plan('Maintenance', '1200'), every: 3, purchaseOrder: 'PO-FRAME-1' });
    await this.add(customer(7), 24, { ...plan('Licence', '2400'), interval: 'YEAR', currency: parseCurrency('EUR') });
    await this.add(customer(4), 150, {
      ...plan('Retainer', '1800'),
      timing: 'IN_ARREARS',
      send: false,
      skipEmail: false,
    });

    const trial = await this.add(customer(5), 30, { ...plan('Newsletter', '120'), interval: 'WEEK', every: 2 });
    later(70, () => writer.do(endRecurringInvoice, trial));
    const seasonal = await this.add(customer(3), 45, plan('Hosting', '89'));
    later(120, () => writer.do(pauseRecurringInvoice, seasonal));

    const gone = await writer.do(createCustomer, { name: 'Gone Fishing Co', email: 'accounts@gone-fishing.example' });
    await this.add(gone.customer.id, 132, { ...plan('Newsletter', '120'), interval: 'WEEK', every: 2 });
    // On a billing day, before the period is issued.
    later(160, () => writer.do(archiveCustomer, { customerId: gone.customer.id }));
  }

  /** The day's work. These customers pay in nine days. */
  async issue(): Promise<void> {
    const { database, tenantId, writer } = this;
    const services = { database, ...pick(writer, ['writer', 'clock', 'logger']) };
    if (!(await issueSomePeriods(services, tenantId))) return;
    const sent = await database.run('background', tenantId, (transaction) =>
      transaction.query<{ id: string }>(SENT_ON, [tenantId, writer.today]),
    );
    for (const { id } of sent) this.later(9, () => writer.do(settleInvoice, { invoiceId: id }));
  }

  private async add(
    customerId: string,
    startsInDays: number,
    input: Partial<Plain<CreateRecurringInvoiceInput>> & Plan,
  ): Promise<{ recurringInvoiceId: string }> {
    const startsOn = addDays(this.writer.today, startsInDays);
    // The demo never sends mail, whatever settings its server has.
    const whole = { customerId, startsOn, interval: 'MONTH', skipEmail: true, ...input } as const;
    return { recurringInvoiceId: (await this.writer.do(createRecurringInvoice, whole)).recurringInvoice.id };
  }
}

function plan(description: string, price: string): Plan {
  return { lines: [{ description, unitPrice: parseDecimal(price), accountCode: 'subscriptions' }] };
}

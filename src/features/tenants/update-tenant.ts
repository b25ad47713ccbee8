import { pick } from '../../platform/values/collections';
import { dayIn, parseTimeZone } from '../../platform/values/dates';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { Tenant } from '../../platform/writer/tenant.entity';
import { type Editable, refuseConflict } from '../../platform/writer/versions';
import { tidySeller } from '../customers/tidy-party';
import { FURTHER_DETAILS } from '../invoices/party';
import { UpdateTenantInput } from './api/tenant.types';
import { changeInvoicePrefix } from './configure-numbering';
import { configureReminders } from './configure-reminders';
import { refuseFixedCurrency } from './fixed-currency';
import { ReminderSchedule } from './reminder-schedule.entity';

const SETTINGS = [
  'name',
  'currency',
  'timeZone',
  'address',
  'taxId',
  'email',
  'paymentInstructions',
  'invoicePrefix',
  'defaultFeePercent',
  'defaultTaxPercent',
  'defaultPaymentTermsDays',
  ...FURTHER_DETAILS,
  'yearStartMonth',
] as const;

/** The settings shape future invoices only: a sent invoice keeps what it was sent with. */
export const updateTenant: Operation<UpdateTenantInput, { tenant: Tenant }> = {
  name: 'updateTenant',
  input: UpdateTenantInput,
  returns: { tenant: Tenant },

  async decide(books, input) {
    const { tenant } = books;
    const { expectedVersion, reminderDaysOverdue: daysOverdue, ...changes } = input;
    refuseConflict(editableSettings(tenant, await books.transaction.findOwn(ReminderSchedule)), input, expectedVersion);

    const timeZone = changes.timeZone && parseTimeZone(changes.timeZone);
    if (timeZone && tenant.closedThrough && dayIn(timeZone, books.now) <= tenant.closedThrough) {
      throw new Refusal(
        'PERIOD_CLOSED',
        ['timeZone'],
        `In ${timeZone}, today is still in the closed period. Try again tomorrow.`,
      );
    }
    if (changes.currency && changes.currency !== tenant.currency) await refuseFixedCurrency(books);
    if (changes.invoicePrefix !== undefined && changes.invoicePrefix !== tenant.invoicePrefix) {
      await changeInvoicePrefix(books, changes.invoicePrefix);
    }

    books.update(tenant, { ...changes, ...tidySeller(changes), timeZone });
    books.emit('tenant.updated', { id: tenant.id, ...pick(tenant, SETTINGS) });
    if (daysOverdue) await books.run(configureReminders, { daysOverdue });
    return { tenant };
  },
};

export function editableSettings(tenant: Tenant, schedule: ReminderSchedule | undefined): Editable {
  return { ...pick(tenant, SETTINGS), reminderDaysOverdue: schedule?.daysOverdue ?? [] };
}

import type { Named } from '../api/graphql';
import type { Values } from '../commands/command';
import type { FormReader } from '../forms/form-reader';
import { contentValuesOf, readPricing } from '../invoices/draft-input';
import type { Session } from '../session/session';
import { deliveryOf, type Schedule } from './schedule';

type NewSchedule = Omit<Named<'CreateRecurringInvoiceInput'>, 'customerId'>;
type Calendar = Pick<NewSchedule, 'interval' | 'every' | 'timing' | 'startsOn' | 'endsOn' | 'catchUp'>;

export function readCalendar(read: FormReader): Calendar {
  return {
    interval: read.text('interval') as Named<'BillingInterval'>,
    every: read.count('every'),
    timing: read.text('timing') as Named<'BillingTiming'>,
    startsOn: read.text('startsOn'),
    endsOn: read.optional('endsOn'),
    catchUp: read.isChecked('catchUp'),
  };
}

export function readSchedule(read: FormReader): NewSchedule {
  const delivery = read.text('send');
  const send = delivery !== 'DRAFT';
  return {
    ...readCalendar(read),
    ...readPricing(read),
    paymentTermsDays: read.optionalCount('paymentTermsDays'),
    buyerReference: read.optional('buyerReference'),
    purchaseOrder: read.optional('purchaseOrder'),
    memo: read.optional('memo'),
    send,
    skipEmail: delivery === 'BOOK',
    applyCredit: send && read.isChecked('applyCredit'),
  };
}

export function readChanges(read: FormReader): Partial<NewSchedule> {
  const schedule = readSchedule(read);
  const edited = read.onlyEdited(schedule);
  // One choice in the form stands for these too.
  return 'send' in edited ? { ...edited, skipEmail: schedule.skipEmail, applyCredit: schedule.applyCredit } : edited;
}

export function valuesOf({ customer, template, ...schedule }: Schedule, tenant: Session['tenant']): Values {
  return {
    ...contentValuesOf(template, customer, tenant),
    ...keptCategory(customer),
    interval: schedule.interval,
    every: String(schedule.every),
    timing: schedule.timing,
    startsOn: schedule.startsOn,
    endsOn: schedule.endsOn ?? '',
    paymentTermsDays: String(template.paymentTermsDays ?? ''),
    send: deliveryOf(template),
    applyCredit: template.applyCredit ? 'on' : '',
  };
}

/** Of a customer's defaults, the form needs only this one. The server looks the others up for each invoice. */
export function keptCategory(customer: Pick<Schedule['customer'], 'taxCategory'> | null | undefined): Values {
  return { 'customerId:taxCategory': customer?.taxCategory ?? '' };
}

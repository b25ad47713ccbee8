import { create } from '../../platform/database/entity';
import type { RowsBy } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { refusingAt } from '../../platform/writer/steps';
import { createInvoice, type LoadedForInvoices } from '../invoices/create-invoice';
import type { Invoice } from '../invoices/invoice.entity';
import { ApplyCustomerCreditInput } from '../payments/api/credit.types';
import { applyCustomerCredit } from '../payments/apply-customer-credit';
import { loadCreditHolders } from '../payments/credit-holders';
import { LoadedPayments } from '../payments/loaded-payments';
import { IssueRecurringPeriodInput } from './api/period.types';
import { InvoiceTemplate } from './invoice-template.entity';
import { DECIDED, isWaiting, type PeriodResult, waitingPeriodIn } from './periods';
import { RecurringInvoice } from './recurring-invoice.entity';
import { RecurringPeriod } from './recurring-period.entity';
import { periodSnapshot } from './snapshots';
import { invoiceInputOf } from './templates';

/** The job knows how large a period's invoice is. A caller does not say. */
type Input = IssueRecurringPeriodInput & { size?: number };

interface Loaded {
  periods: RowsBy<RecurringPeriod>;
  templateFor: (input: Input, period: RecurringPeriod) => InvoiceTemplate;
  forInvoices: LoadedForInvoices;
  forCredit: LoadedPayments;
}

export const issueRecurringPeriod: Operation<Input, PeriodResult, Loaded> = {
  name: 'issueRecurringPeriod',
  input: IssueRecurringPeriodInput,
  returns: { period: RecurringPeriod },
  size: ({ size = STORED_LIST_SIZE }) => size,

  async load(transaction, inputs, opening) {
    const periods = await transaction.findEach(RecurringPeriod, 'id', pluck(inputs, 'periodId'));
    const wanted = inputs.flatMap((input) => {
      const period = periods.get(input.periodId);
      return period && isWaiting(period) ? { input, period } : [];
    });
    const schedules = await transaction.findEach(
      RecurringInvoice,
      'id',
      wanted.map(({ input, period }) => (input.useCurrentTemplate ? period.recurringInvoiceId : null)),
    );
    const templateIdFor = (input: Input, period: RecurringPeriod): string =>
      (input.useCurrentTemplate ? present(schedules.get(period.recurringInvoiceId)) : period).templateId;
    const templates = await transaction.findEach(
      InvoiceTemplate,
      'id',
      wanted.map(({ input, period }) => templateIdFor(input, period)),
    );
    const templateFor: Loaded['templateFor'] = (input, period) => present(templates.get(templateIdFor(input, period)));

    const planned = wanted.map(({ input, period }) => ({ period, template: templateFor(input, period) }));
    const invoices = planned.map(({ template, period }) => invoiceInputOf(template, period));
    const debts = pluck(planned, 'template')
      .filter(({ applyCredit }) => applyCredit)
      .map(({ customerId, currency, total }) => ({ customerId, currency, amountDue: total, amountWrittenOff: 0n }));
    const forCredit = new LoadedPayments(transaction);
    const [forInvoices] = await Promise.all([
      createInvoice.load?.(transaction, invoices, opening),
      loadCreditHolders(forCredit, debts),
    ]);
    return { periods, templateFor, forInvoices: present(forInvoices), forCredit };
  },

  async decide(books, input, { periods, templateFor, forInvoices, forCredit }) {
    const period = waitingPeriodIn(periods, input.periodId);
    const template = templateFor(input, period);
    const { invoice } = await refusingAt(['periodId'], () =>
      createInvoice.decide(books, invoiceInputOf(template, period), forInvoices),
    );

    if (template.applyCredit) await applyAnyCredit(books, invoice, forCredit);
    books.update(period, { ...DECIDED, status: 'ISSUED', invoiceId: invoice.id, templateId: template.id });
    books.emit('recurring_period.issued', periodSnapshot(period));
    return { period };
  },
};

async function applyAnyCredit(books: Books, invoice: Invoice, loaded: LoadedPayments): Promise<void> {
  loaded.invoices.set(invoice.id, invoice);
  try {
    await applyCustomerCredit.decide(books, create(ApplyCustomerCreditInput, { invoiceId: invoice.id }), loaded);
  } catch (error) {
    // There is no credit, or nothing to pay. The invoice stands.
    if (!(error instanceof Refusal)) throw error;
  }
}

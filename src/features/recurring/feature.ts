import type { Feature } from '../../platform/features';
import * as periodApi from './api/period.resolver';
import * as previewApi from './api/preview.resolver';
import * as revenueApi from './api/revenue.resolver';
import * as scheduleApi from './api/schedule.resolver';
import * as templateApi from './api/template.resolver';
import { pauseOnArchiving } from './change-status';
import { InvoiceTemplate } from './invoice-template.entity';
import { issueRecurringInvoices } from './job';
import { personalData } from './personal-data';
import { RecurringInvoice } from './recurring-invoice.entity';
import { RecurringPeriod } from './recurring-period.entity';
import { verify } from './verify-rules';

export const recurring: Feature = {
  entities: [InvoiceTemplate, RecurringInvoice, RecurringPeriod],
  resolvers: [scheduleApi, templateApi, periodApi, previewApi, revenueApi],
  eventTypes: [
    'recurring_invoice.created',
    'recurring_invoice.updated',
    'recurring_invoice.paused',
    'recurring_invoice.resumed',
    'recurring_invoice.ended',
    'recurring_period.issued',
    'recurring_period.failed',
    'recurring_period.skipped',
  ],
  jobs: [issueRecurringInvoices],
  archivingSteps: [pauseOnArchiving],
  verify,
  personalData,
  visibility: {
    records: [
      { entity: RecurringInvoice, role: 'READER' },
      { entity: RecurringPeriod, role: 'READER' },
    ],
  },
};

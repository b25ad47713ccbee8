import type { Feature } from '../../platform/features';
import { accounts } from './accounts';
import * as invoiceApi from './api/invoice.resolver';
import * as lifecycleApi from './api/lifecycle.resolver';
import * as pricingApi from './api/pricing.resolver';
import { INVOICE_LINES_CSV } from './export-invoice-lines';
import { INVOICES_CSV } from './export-invoices';
import { InvoiceLine } from './invoice-line.entity';
import { InvoiceSummary } from './invoice-summary.entity';
import { Invoice } from './invoice.entity';
import { MovedDraft } from './moved-draft.entity';
import { Movement } from './movement.entity';
import { Numbering } from './numbering/numbering.entity';
import { markOverdue } from './overdue';
import { personalData } from './personal-data';
import { ReminderChoice } from './reminder-choice.entity';
import { SEARCHED_INVOICES } from './searched';
import { INVOICE_SNAPSHOT } from './snapshot';
import { verify } from './verify-rules';
import { visibility } from './visibility';

export const invoices: Feature = {
  entities: [InvoiceLine, Invoice, InvoiceSummary, Movement, MovedDraft, ReminderChoice, Numbering],
  resolvers: [invoiceApi, lifecycleApi, pricingApi],
  pages: ['invoices'],
  eventTypes: ['invoice.created', 'invoice.updated', ...visibility.customerEvents.types],
  jobs: [markOverdue],
  verify,
  snapshots: [INVOICE_SNAPSHOT],
  accounts,
  visibility,
  searched: [SEARCHED_INVOICES],
  exports: [INVOICES_CSV, INVOICE_LINES_CSV],
  personalData,
};

import type { Feature } from '../../platform/features';
import { registerEInvoiceRoutes } from './api/e-invoice-routes';
import * as eInvoiceApi from './api/e-invoice.resolver';
import { draftProblems } from './assess';
import { EInvoiceCompletion } from './completion.entity';
import { personalData } from './personal-data';
import { verify } from './verify-rules';

export const eInvoices: Feature = {
  entities: [EInvoiceCompletion],
  resolvers: [eInvoiceApi],
  routes: [registerEInvoiceRoutes],
  eventTypes: ['e_invoice.completed'],
  sendingChecks: [
    (draft, tenant, customer) =>
      customer.eInvoiceFormat ? draftProblems(draft, tenant, customer, customer.eInvoiceFormat) : [],
  ],
  verify,
  visibility: {
    customerFields: {
      Invoice: 'eInvoice',
      CreditNote: 'eInvoice',
      EInvoice: 'problems isCompletable xml url',
      UserError: 'code message field conflictingId',
    },
  },
  personalData,
};

import { access } from './access';
import { accountant } from './accountant';
import { bankMatching } from './bank-matching';
import { banking } from './banking';
import { codes } from './codes';
import { creditNotes } from './credit-notes';
import { currencies } from './currencies';
import { customers } from './customers';
import { documents } from './documents';
import { eInvoices } from './e-invoices';
import { email } from './email';
import { erasure } from './erasure';
import { events } from './events';
import { holds } from './holds';
import { invoices } from './invoices';
import { ledger } from './ledger';
import type { Lines } from './line';
import { movingIn } from './moving-in';
import { paymentPage } from './payment-page';
import { payments } from './payments';
import { people } from './people';
import { recurring } from './recurring';
import { reports } from './reports';
import { stripe } from './stripe';
import { stripeCheckouts } from './stripe-checkouts';
import { stripePayouts } from './stripe-payouts';
import { subAccounts } from './sub-accounts';
import { tenants } from './tenants';
import { webhooks } from './webhooks';

/** The features whose mutations many callers send at once, and which are therefore timed under load too. */
export const BUSY_FEATURES: Lines[] = [ledger, holds, customers, invoices, payments, creditNotes, email];

export const FEATURES: Lines[] = [
  ...BUSY_FEATURES,
  subAccounts,
  events,
  access,
  people,
  tenants,
  codes,
  currencies,
  recurring,
  reports,
  documents,
  eInvoices,
  paymentPage,
  accountant,
  webhooks,
  stripe,
  stripePayouts,
  stripeCheckouts,
  banking,
  bankMatching,
  movingIn,
  erasure,
];

import { access } from './access/feature';
import { accountant } from './accountant/feature';
import { auditLog } from './audit-log/feature';
import { banking } from './banking/feature';
import { currencies } from './currencies/feature';
import { customers } from './customers/feature';
import { documents } from './documents/feature';
import { eInvoices } from './e-invoices/feature';
import { erasure } from './erasure/feature';
import { holds } from './holds/feature';
import { invoices } from './invoices/feature';
import { ledger } from './ledger/feature';
import { movingIn } from './moving-in/feature';
import { overview } from './overview/feature';
import { paymentPage } from './payment-page/feature';
import { payments } from './payments/feature';
import { people } from './people/feature';
import { recurring } from './recurring/feature';
import { reports } from './reports/feature';
import { search } from './search/feature';
import { settings } from './settings/feature';
import type { Feature } from './shell/feature';
import { stripe } from './stripe/feature';
import { webhooks } from './webhooks/feature';

/** A feature may import only those before it. ESLint reads the order from here, and tabs and views follow it. */
export const FEATURES: Feature[] = [
  ledger,
  holds,
  currencies,
  customers,
  invoices,
  paymentPage,
  eInvoices,
  payments,
  recurring,
  reports,
  accountant,
  overview,
  auditLog,
  access,
  webhooks,
  stripe,
  banking,
  settings,
  people,
  search,
  documents,
  movingIn,
  erasure,
];

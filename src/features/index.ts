import 'reflect-metadata';
import { installFeatures } from '../platform/features';
import { access } from './access/feature';
import { accountant } from './accountant/feature';
import { creditNotes } from './credit-notes/feature';
import { currencies } from './currencies/feature';
import { customers } from './customers/feature';
import { documents } from './documents/feature';
import { eInvoices } from './e-invoices/feature';
import { email } from './email/feature';
import { erasure } from './erasure/feature';
import { events } from './events/feature';
import { holds } from './holds/feature';
import { invoices } from './invoices/feature';
import { ledger } from './ledger/feature';
import { movingIn } from './moving-in/feature';
import { paymentLinks } from './payment-links/feature';
import { paymentPage } from './payment-page/feature';
import { payments } from './payments/feature';
import { oneTimeCodes } from './people/codes/feature';
import { openId } from './people/openid/feature';
import { people } from './people/feature';
import { setUp } from './people/set-up/feature';
import { recurring } from './recurring/feature';
import { reports } from './reports/feature';
import { search } from './search/feature';
import { spreadsheets } from './spreadsheets/feature';
import { stripe } from './stripe/feature';
import { stripePayouts } from './stripe/payouts/feature';
import { banking } from './banking/feature';
import { bankMatching } from './banking/matching/feature';
import { bankReconciliation } from './banking/reconciliation/feature';
import { suspectRecords } from './suspect-records/feature';
import { tenants } from './tenants/feature';
import { uploads } from './uploads/feature';
import { webhooks } from './webhooks/feature';

// A feature may import only those before it. ESLint reads the order from here.
installFeatures([
  events,
  uploads,
  spreadsheets,
  search,
  ledger,
  holds,
  currencies,
  customers,
  access,
  invoices,
  payments,
  creditNotes,
  recurring,
  tenants,
  reports,
  paymentLinks,
  documents,
  eInvoices,
  paymentPage,
  accountant,
  email,
  people,
  oneTimeCodes,
  openId,
  setUp,
  webhooks,
  stripe,
  stripePayouts,
  banking,
  bankMatching,
  bankReconciliation,
  suspectRecords,
  movingIn,
  erasure,
]);

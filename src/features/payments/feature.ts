import type { Feature } from '../../platform/features';
import { accounts } from './accounts';
import * as allocationApi from './api/allocation.resolver';
import * as atBankApi from './api/at-bank.resolver';
import * as creditApi from './api/credit.resolver';
import * as customerMoneyApi from './api/customer-money.resolver';
import * as paymentApi from './api/payment.resolver';
import * as refundApi from './api/refund.resolver';
import * as reversedByApi from './api/reversed-by.resolver';
import * as settleApi from './api/settle.resolver';
import * as transactionSubjectsApi from './api/transaction-subjects.resolver';
import { BankSide } from './bank-side.entity';
import { PAYMENTS_CSV } from './export-payments';
import { PaymentStanding } from './payment-standing.entity';
import { Payment } from './payment.entity';
import { personalData } from './personal-data';
import { Refund } from './refund.entity';
import { SEARCHED_PAYMENTS } from './searched';
import { PAYMENT_SNAPSHOT } from './snapshots';
import { verify } from './verify-rules';
import { visibility } from './visibility';

export const payments: Feature = {
  entities: [BankSide, Payment, PaymentStanding, Refund],
  resolvers: [
    allocationApi,
    atBankApi,
    creditApi,
    customerMoneyApi,
    paymentApi,
    refundApi,
    reversedByApi,
    settleApi,
    transactionSubjectsApi,
  ],
  pages: ['payments'],
  eventTypes: [...visibility.customerEvents.types],
  verify,
  snapshots: [PAYMENT_SNAPSHOT],
  accounts,
  visibility,
  searched: [SEARCHED_PAYMENTS],
  exports: [PAYMENTS_CSV],
  personalData,
};

import { Wallet } from 'lucide-react';
import type { Feature } from '../shell/feature';
import { headlines, subjects } from './activity';
import { CustomerPayments, RecordCustomerPayment } from './for-customer';
import { partPayment, paymentWithFee } from './part-payment';
import { PaymentList } from './payment-list';
import { PaymentPage } from './payment-page';

export const payments: Feature = {
  pages: [
    { path: '/payments', component: PaymentList, section: { label: 'Payments', icon: Wallet, place: 40 } },
    { path: '/payments/:id', component: PaymentPage },
  ],
  headlines,
  subjects,
  customerViews: [{ name: 'payments', label: 'Payments', component: CustomerPayments }],
  customerButtons: [RecordCustomerPayment],
  invoiceActions: [partPayment, paymentWithFee],
};

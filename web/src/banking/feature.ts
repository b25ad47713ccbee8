import { Landmark } from 'lucide-react';
import type { Feature } from '../shell/feature';
import { headlines, subjects } from './activity';
import { BankAccountList } from './bank-account-list';
import { BankAccountPage } from './bank-account-page';
import { ImportPage } from './importing/import-page';
import { MatchingPage } from './matching/matching-page';
import { PaymentLine } from './payment-line';
import { RuleList } from './rules/rule-list';

export const banking: Feature = {
  pages: [
    {
      path: '/banking',
      component: BankAccountList,
      section: { label: 'Banking', icon: Landmark, place: 45 },
      tab: 'Accounts',
    },
    { path: '/banking/accounts/:id', component: BankAccountPage },
    { path: '/banking/accounts/:id/import', component: ImportPage, role: 'WRITER' },
    { path: '/banking/accounts/:id/match', component: MatchingPage },
    { path: '/banking/rules', component: RuleList, tab: 'Rules' },
  ],
  paymentSections: [PaymentLine],
  headlines,
  subjects,
};

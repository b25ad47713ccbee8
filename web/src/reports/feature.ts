import { ChartColumn } from 'lucide-react';
import type { Feature } from '../shell/feature';
import { AccountStatement } from './account-statement';
import { AgingReport } from './aging';
import { BalanceSheet } from './balance-sheet';
import { CustomerStatement } from './customer-statement';
import { IncomeStatement } from './income-statement';
import { FirstReport } from './report';
import { SalesByVatId } from './sales-by-vat-id';
import { TaxReport } from './tax';
import { TrialBalance } from './trial-balance';

export const reports: Feature = {
  pages: [
    { path: '/reports', component: FirstReport, section: { label: 'Reports', icon: ChartColumn, place: 60 } },
    { path: '/reports/ageing', component: AgingReport, tab: 'Ageing' },
    { path: '/reports/income-statement', component: IncomeStatement, tab: 'Income statement' },
    { path: '/reports/balance-sheet', component: BalanceSheet, tab: 'Balance sheet' },
    { path: '/reports/trial-balance', component: TrialBalance, tab: 'Trial balance' },
    { path: '/reports/tax', component: TaxReport, tab: 'Tax' },
    { path: '/reports/sales-by-vat-id', component: SalesByVatId, tab: 'Sales by VAT ID' },
  ],
  accountViews: [{ name: 'statement', label: 'Statement by date', component: AccountStatement }],
  customerViews: [{ name: 'statement', label: 'Statement', component: CustomerStatement }],
};

import type { ReactNode } from 'react';
import { Navigate, Outlet, Route, Routes } from 'react-router';
import { CustomerList } from '../customers/customer-list';
import { CustomerPage } from '../customers/customer-page';
import { ApiKeys } from '../developers/api-keys';
import { DeliveryPage } from '../developers/delivery-page';
import { StripeEvents } from '../developers/stripe-events';
import { Webhooks } from '../developers/webhooks';
import { EditDraft, NewDraft } from '../invoices/draft-pages';
import { InvoiceList } from '../invoices/invoice-list';
import { InvoicePage } from '../invoices/invoice-page';
import { AccountList } from '../ledger/account-list';
import { AccountPage } from '../ledger/account-page';
import { Journal } from '../ledger/journal';
import { JournalForm } from '../ledger/journal-form';
import { Periods } from '../ledger/periods';
import { TransactionPage } from '../ledger/transaction-page';
import { Overview } from '../overview/overview';
import { PaymentList } from '../payments/payment-list';
import { PaymentPage } from '../payments/payment-page';
import { AgingReport } from '../reports/aging';
import { BalanceSheet, IncomeStatement } from '../reports/financial-statements';
import { TaxReport } from '../reports/tax';
import { TrialBalance } from '../reports/trial-balance';
import { type Role, useSession } from '../session/session';
import { SettingsPage } from '../settings/settings-page';
import { NotFound, Page } from '../ui/page';
import { Empty } from '../ui/states';
import { Shell } from './shell';

/** The server lists the first step of each path too, in src/http/web-routes.ts. */
export function AppRoutes(): ReactNode {
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route index element={<Overview />} />
        <Route path="invoices" element={<InvoiceList />} />
        <Route path="invoices/:id" element={<InvoicePage />} />
        <Route path="customers" element={<CustomerList />} />
        <Route path="customers/:id" element={<CustomerPage />} />
        <Route path="payments" element={<PaymentList />} />
        <Route path="payments/:id" element={<PaymentPage />} />
        <Route path="ledger" element={<AccountList />} />
        <Route path="ledger/accounts/:code" element={<AccountPage />} />
        <Route path="ledger/journal" element={<Journal />} />
        <Route path="ledger/journal/:id" element={<TransactionPage />} />
        <Route path="ledger/periods" element={<Periods />} />
        <Route path="reports" element={<Navigate to="ageing" replace />} />
        <Route path="reports/ageing" element={<AgingReport />} />
        <Route path="reports/income-statement" element={<IncomeStatement />} />
        <Route path="reports/balance-sheet" element={<BalanceSheet />} />
        <Route path="reports/trial-balance" element={<TrialBalance />} />
        <Route path="reports/tax" element={<TaxReport />} />
        <Route path="developers" element={<ApiKeys />} />
        <Route path="settings" element={<SettingsPage />} />
        <Route element={<OnlyFor role="WRITER" />}>
          <Route path="invoices/new" element={<NewDraft />} />
          <Route path="invoices/:id/edit" element={<EditDraft />} />
          <Route path="ledger/journal/new" element={<JournalForm />} />
        </Route>
        <Route element={<OnlyFor role="ADMIN" />}>
          <Route path="developers/webhooks" element={<Webhooks />} />
          <Route path="developers/webhooks/:id" element={<DeliveryPage />} />
          <Route path="developers/stripe" element={<StripeEvents />} />
        </Route>
        <Route path="*" element={<NotFound />} />
      </Route>
    </Routes>
  );
}

function OnlyFor({ role }: { role: Role }): ReactNode {
  if (useSession().can(role)) return <Outlet />;
  return (
    <Page title="Not allowed">
      <Empty title={`This page needs a key with the ${role.toLowerCase()} role`} />
    </Page>
  );
}

import type { ReactNode } from 'react';
import { inChartOrder } from '../../../src/features/ledger/chart-order';
import { graphql, MoneyFields } from '../api/graphql';
import { accountTitle, subAccountNote } from '../ledger/account-title';
import { accountPage } from '../ledger/entries';
import { useConsolidation } from './consolidation';
import { Report, ReportsPage } from './report';

const TrialBalanceQuery = graphql(
  `
    query TrialBalance($currency: CurrencyCode!, $consolidated: Boolean!, $through: Date!) {
      trialBalance(currency: $currency, consolidated: $consolidated, asOf: $through) {
        rows {
          account {
            code
            name
            number
            role
            subAccountCount
          }
          debit {
            ...Money
          }
          credit {
            ...Money
          }
        }
        totalDebits {
          ...Money
        }
        totalCredits {
          ...Money
        }
      }
    }
  `,
  [MoneyFields],
);

export function TrialBalance(): ReactNode {
  const { consolidated } = useConsolidation();
  return (
    <ReportsPage>
      <Report
        name="Trial balance"
        query={TrialBalanceQuery}
        period="day"
        canConsolidate
        toSheet={({ trialBalance: { rows, totalDebits, totalCredits } }) => ({
          headers: ['Account', 'Debit', 'Credit'],
          rows: inChartOrder(rows).map(({ account, debit, credit }) =>
            consolidated && account.role === 'CURRENCY_EXCHANGE'
              ? { cells: ['Exchange gain or loss', debit, credit] }
              : {
                  cells: [accountTitle(account), debit, credit],
                  statementOf: accountPage(account.code),
                  subAccounts: subAccountNote(account),
                },
          ),
          closing: { cells: ['Total', totalDebits, totalCredits], style: 'total' },
        })}
      />
    </ReportsPage>
  );
}

import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../api/graphql';
import { Report, ReportsPage } from './report';
import { SectionFields, sectionRows } from './section-rows';

const BalanceQuery = graphql(
  `
    query BalanceSheet($currency: CurrencyCode!, $consolidated: Boolean!, $through: Date!) {
      balanceSheet(currency: $currency, consolidated: $consolidated, asOf: $through) {
        assets {
          ...Section
        }
        liabilities {
          ...Section
        }
        equity {
          ...Section
        }
        retainedEarnings {
          ...Money
        }
        currentYearEarnings {
          ...Money
        }
        earningsToDate {
          ...Money
        }
        totalLiabilitiesAndEquity {
          ...Money
        }
      }
    }
  `,
  [SectionFields, MoneyFields],
);

export function BalanceSheet(): ReactNode {
  return (
    <ReportsPage>
      <Report
        name="Balance sheet"
        query={BalanceQuery}
        period="day"
        canConsolidate
        toSheet={({ balanceSheet: sheet }) => ({
          headers: ['Account', 'Amount'],
          rows: [
            ...sectionRows('Assets', [sheet.assets]),
            ...sectionRows('Liabilities', [sheet.liabilities]),
            ...sectionRows('Equity', [sheet.equity]),
            { cells: ['Earnings'], style: 'heading' },
            { cells: ['Retained from earlier years', sheet.retainedEarnings] },
            { cells: ['Current year', sheet.currentYearEarnings] },
            { cells: ['Earnings to date', sheet.earningsToDate], style: 'total' },
          ],
          closing: { cells: ['Liabilities, equity and earnings', sheet.totalLiabilitiesAndEquity], style: 'total' },
        })}
      />
    </ReportsPage>
  );
}

import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../api/graphql';
import { formatPercent, type Money } from '../values/money';
import { TAX_CATEGORY_LABELS } from '../values/tax-categories';
import { Report, ReportsPage } from './report';

const TaxQuery = graphql(
  `
    query Tax($currency: CurrencyCode!, $consolidated: Boolean!, $from: Date!, $through: Date!) {
      taxReport(currency: $currency, consolidated: $consolidated, from: $from, through: $through) {
        rates {
          category
          percent
          invoiced {
            ...Taxed
          }
          credited {
            ...Taxed
          }
          cancelled {
            ...Taxed
          }
          net {
            ...Taxed
          }
        }
        total {
          invoiced {
            ...Taxed
          }
          credited {
            ...Taxed
          }
          cancelled {
            ...Taxed
          }
          net {
            ...Taxed
          }
        }
      }
    }
    fragment Taxed on TaxedAmount {
      base {
        ...Money
      }
      tax {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

type Figures = Record<'invoiced' | 'credited' | 'cancelled' | 'net', { base: Money; tax: Money }>;

export function TaxReport(): ReactNode {
  return (
    <ReportsPage>
      <Report
        name="Tax"
        query={TaxQuery}
        period="range"
        canConsolidate
        toSheet={({ taxReport: { rates, total } }) => ({
          headers: ['Rate', 'Category', 'Net taxable', 'Tax invoiced', 'Tax credited', 'Tax cancelled', 'Net tax'],
          rows: rates.map((rate) => ({
            cells: [formatPercent(rate.percent), TAX_CATEGORY_LABELS[rate.category], ...amountsOf(rate)],
          })),
          closing: { cells: ['Total', null, ...amountsOf(total)], style: 'total' },
        })}
      />
    </ReportsPage>
  );
}

function amountsOf({ invoiced, credited, cancelled, net }: Figures): Money[] {
  return [net.base, invoiced.tax, credited.tax, cancelled.tax, net.tax];
}

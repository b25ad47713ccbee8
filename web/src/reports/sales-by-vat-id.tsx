import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../api/graphql';
import { formatPercent } from '../values/money';
import { TAX_CATEGORY_LABELS } from '../values/tax-categories';
import { Report, ReportsPage } from './report';

const SalesQuery = graphql(
  `
    query SalesByVatId($currency: CurrencyCode!, $consolidated: Boolean!, $from: Date!, $through: Date!) {
      taxReport(currency: $currency, consolidated: $consolidated, from: $from, through: $through) {
        buyers {
          country
          vatId
          category
          percent
          net {
            ...NetTaxed
          }
        }
        total {
          net {
            ...NetTaxed
          }
        }
      }
    }
    fragment NetTaxed on TaxedAmount {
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

export function SalesByVatId(): ReactNode {
  return (
    <ReportsPage>
      <Report
        name="Sales by VAT ID"
        query={SalesQuery}
        period="range"
        canConsolidate
        toSheet={({ taxReport: { buyers, total } }) => ({
          headers: ['Country', 'VAT ID', 'Category', 'Rate', 'Net taxable', 'Net tax'],
          rows: buyers.map(({ country, vatId, category, percent, net }) => ({
            cells: [
              country ?? 'Not given',
              vatId ?? 'None',
              TAX_CATEGORY_LABELS[category],
              formatPercent(percent),
              net.base,
              net.tax,
            ],
          })),
          closing: { cells: ['Total', null, null, null, total.net.base, total.net.tax], style: 'total' },
        })}
      />
    </ReportsPage>
  );
}

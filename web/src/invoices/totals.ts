import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields } from '../api/graphql';
import { amountIfAny } from '../ui/amount';
import type { Fact } from '../ui/facts';
import { formatMoney, formatPercent } from '../values/money';
import { followsFromRate, TAX_CATEGORY_LABELS } from '../values/tax-categories';

export const TotalsParts = graphql(
  `
    fragment Totals on DocumentTotals {
      subtotal {
        ...Money
      }
      platformFee {
        ...Money
      }
      grossSubtotal {
        ...Money
      }
      grossPlatformFee {
        ...Money
      }
      taxes {
        category
        percent
        amount {
          ...Money
        }
      }
      total {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

export type Totals = ResultOf<typeof TotalsParts>;

/** How an invoice, or a preview, comes to its total. */
export function totalFacts({ subtotal, platformFee, grossSubtotal, grossPlatformFee, taxes, total }: Totals): Fact[] {
  const tax = grossSubtotal ? 'Included tax' : 'Tax';
  return [
    ['Subtotal', formatMoney(grossSubtotal ?? subtotal)],
    ['Platform fee', amountIfAny(grossPlatformFee ?? platformFee)],
    ...taxes.map(({ category, percent, amount }): Fact =>
      followsFromRate(category)
        ? [`${tax} at ${formatPercent(percent)}`, amountIfAny(amount)]
        : [TAX_CATEGORY_LABELS[category], 'No tax'],
    ),
    ['Total', formatMoney(total)],
  ];
}

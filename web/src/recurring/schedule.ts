import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields, type Named } from '../api/graphql';
import { LineParts } from '../invoices/invoice';
import { TotalsParts } from '../invoices/totals';

export const SCHEDULES = '/invoices/recurring';

export const ScheduleQuery = graphql(
  `
    query Schedule($id: ID!) {
      recurringInvoice(id: $id) {
        id
        version
        status
        externalId
        interval
        every
        timing
        startsOn
        endsOn
        nextOn
        monthlyRevenue {
          ...Money
        }
        customer {
          id
          name
          archivedAt
          erasedAt
          taxCategory
        }
        periods(first: 0) {
          totalCount
        }
        template {
          currency
          pricesIncludeTax
          platformFeePercent
          paymentTermsDays
          buyerReference
          purchaseOrder
          memo
          send
          skipEmail
          applyCredit
          lines {
            ...Line
          }
          totals {
            ...Totals
          }
        }
      }
    }
  `,
  [LineParts, MoneyFields, TotalsParts],
);

export type Schedule = NonNullable<ResultOf<typeof ScheduleQuery>['recurringInvoice']>;

export interface ScheduleProps {
  schedule: Schedule;
}

export const TIMINGS: Record<Named<'BillingTiming'>, string> = { IN_ADVANCE: 'In advance', IN_ARREARS: 'In arrears' };

/** What is done with each invoice. The API has two flags for it. */
export const DELIVERIES = { EMAIL: 'Sent and emailed', BOOK: 'Sent without an email', DRAFT: 'Left as a draft' };

export function deliveryOf({ send, skipEmail }: Schedule['template']): keyof typeof DELIVERIES {
  if (!send) return 'DRAFT';
  return skipEmail ? 'BOOK' : 'EMAIL';
}

export function pathOf({ id }: { id: string }): string {
  return `${SCHEDULES}/${id}`;
}

/** Such as "every month" or "every 2 weeks". */
export function describeInterval({ interval, every }: Pick<Schedule, 'interval' | 'every'>): string {
  const unit = interval.toLowerCase();
  return every === 1 ? `every ${unit}` : `every ${every} ${unit}s`;
}

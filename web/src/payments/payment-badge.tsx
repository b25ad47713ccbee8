import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../api/graphql';
import { Badge } from '../ui/states';
import { isZero } from '../values/money';

export const PaymentStateFields = graphql(
  `
    fragment PaymentState on Payment {
      reversedOn
      amount {
        ...Money
      }
      amountUnapplied {
        ...Money
      }
      amountRefunded {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

export function PaymentBadge({ payment }: { payment: ResultOf<typeof PaymentStateFields> }): ReactNode {
  const { reversedOn, amount, amountUnapplied, amountRefunded } = payment;
  if (reversedOn) return <Badge tone="bad">Reversed</Badge>;
  if (amountRefunded.amount === amount.amount) return <Badge>Refunded</Badge>;
  if (amountUnapplied.amount === amount.amount) return <Badge tone="warning">Unapplied</Badge>;
  if (!isZero(amountUnapplied)) return <Badge tone="warning">Part applied</Badge>;
  return isZero(amountRefunded) ? <Badge tone="good">Applied</Badge> : <Badge>Part refunded</Badge>;
}

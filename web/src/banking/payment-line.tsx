import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import type { PaymentProps } from '../payments/payment';
import { Section } from '../ui/page';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { LineSummaryFields } from './matching/line';
import { linePath } from './paths';

const PaymentLineQuery = graphql(
  `
    query PaymentBankLine($id: ID!) {
      payment(id: $id) {
        bankLine {
          ...LineSummary
          bankAccount {
            id
            name
          }
        }
      }
    }
  `,
  [LineSummaryFields],
);

export function PaymentLine({ payment }: PaymentProps): ReactNode {
  const line = useData(PaymentLineQuery, { id: payment.id }).data?.payment?.bankLine;
  if (!line) return null;
  return (
    <Section title="Bank line">
      <p className="line-text">
        <Link to={linePath(line.bankAccount.id, line.id)}>
          {formatMoney(line.amount)} in {line.bankAccount.name} on {formatDay(line.bookedOn)}
        </Link>{' '}
        {line.text}
      </p>
    </Section>
  );
}

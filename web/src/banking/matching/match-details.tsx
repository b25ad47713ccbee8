import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Table } from '../../ui/table';
import { formatDay } from '../../values/dates';
import { formatMoney } from '../../values/money';
import { linePath } from '../paths';
import type { Line, LineProps } from './line';

/** What became of a line that no longer waits. */
export function MatchDetails({ line }: LineProps): ReactNode {
  const { match, duplicateOf, status } = line;
  if (status === 'WITHDRAWN') return <p className="muted">Its import was taken back, so it counts for nothing.</p>;
  if (duplicateOf) {
    return (
      <p className="muted">
        It is a copy of <Link to={linePath(line.bankAccount.id, duplicateOf.id)}>another line</Link>.
      </p>
    );
  }
  if (!match) return <p className="muted">Nothing was booked, so the bank and the ledger differ by it.</p>;
  return (
    <>
      <p className="muted">{originOf(match)}</p>
      <Table
        label="Matched postings"
        rows={match.postings}
        linkTo={({ payment, transaction }) =>
          payment ? `/payments/${payment.id}` : `/ledger/journal/${transaction.id}`
        }
        columns={[
          { header: 'Posting', kind: 'text', cell: ({ description }) => description },
          { header: 'Date', isMinor: true, cell: ({ effectiveOn }) => formatDay(effectiveOn) },
          { header: 'Booked', isMinor: true, cell: ({ wasBooked }) => (wasBooked ? 'From this line' : 'Before') },
          { header: 'Amount', kind: 'number', cell: ({ amount }) => formatMoney(amount) },
        ]}
      />
    </>
  );
}

function originOf({ origin, rule }: NonNullable<Line['match']>): string {
  if (rule) return `Matched by the rule “${rule.name}”.`;
  return origin === 'MANUAL' ? 'Matched by hand.' : 'Matched automatically, because it left no doubt.';
}

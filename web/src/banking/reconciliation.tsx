import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { fetchAllPages } from '../api/all-pages';
import { graphql, MoneyFields, type Named, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { PrintButton } from '../reports/print-button';
import { type Sheet, toCsv } from '../reports/sheet';
import { SheetTable } from '../reports/sheet-table';
import { useSession } from '../session/session';
import { DownloadButton } from '../ui/download-button';
import { FilterInput } from '../ui/filter-controls';
import { DateFilter, isBadDate, NO_FIGURES, useFilter } from '../ui/filters';
import { usePage } from '../ui/pager';
import { Callout, Empty, Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney, isZero } from '../values/money';
import { type Reading, readNumber } from '../values/typed-number';
import type { BankAccountProps } from './bank-account';
import { linePath } from './paths';

const ReconciliationQuery = graphql(
  `
    query BankReconciliation(
      $id: ID!
      $on: Date!
      $stated: Decimal
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      bankReconciliation(bankAccountId: $id, on: $on, bankBalance: $stated) {
        on
        statementsEndOn
        bankBalance {
          ...Money
        }
        ledgerBalance {
          ...Money
        }
        difference {
          ...Money
        }
        openingDifference {
          ...Money
        }
        unexplained {
          ...Money
        }
        items(first: $first, after: $after, last: $last, before: $before) {
          nodes {
            kind
            on
            amount {
              ...Money
            }
            line {
              id
              counterparty
              text
            }
            transaction {
              id
              description
            }
          }
          totalCount
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

type Reconciliation = ResultOf<typeof ReconciliationQuery>['bankReconciliation'];

const REASONS: Record<Named<'BankReconciliationItemKind'>, string> = {
  UNMATCHED_LINE: 'At the bank, not yet matched',
  IGNORED_LINE: 'At the bank, ignored',
  POSTED_LATER: 'At the bank, in the ledger later',
  UNMATCHED_POSTING: 'In the ledger, not at the bank',
  AT_BANK_LATER: 'In the ledger, at the bank later',
};

/** A verdict on the imported balance would pass for one on what was typed. */
const NO_BALANCE = <Empty title="Correct the balance to see this" />;

export function ReconciliationView({ bankAccount }: BankAccountProps): ReactNode {
  const { today, send } = useSession();
  const { id, name, currency, importedThrough } = bankAccount;
  const usualDay = importedThrough ?? today;
  const [on] = useFilter('on', usualDay);
  const [typed, setTyped] = useFilter(`balance-${on}`);
  const reading = typed.trim() === '' ? undefined : readNumber(typed, { currency });
  const problem = reading && problemWith(reading);
  const variables = { id, on, stated: reading?.kind === 'number' ? reading.value : null };

  async function fetchPages(): Promise<Sheet[]> {
    const pages = await fetchAllPages(
      send,
      ReconciliationQuery,
      { ...variables, first: 250 },
      (data) => data.bankReconciliation.items.pageInfo,
    );
    return pages.map(({ bankReconciliation }) => toSheet(bankReconciliation, id));
  }

  return (
    <>
      <div className="filters">
        <DateFilter name="on" label="At the end of" fallback={usualDay} />
        <FilterInput
          label="Balance by the bank"
          inputMode="decimal"
          placeholder="As imported"
          value={typed}
          problem={problem}
          onChange={({ target }) => setTyped(target.value)}
        />
        {!isBadDate(on) && !problem && (
          <div className="buttons">
            <PrintButton
              key={on}
              name={`Reconciliation of ${name}`}
              subtitle={`As of ${formatDay(on)}`}
              fetchPages={fetchPages}
            />
            <DownloadButton
              label="CSV"
              source={async () => new Blob([toCsv(await fetchPages(), currency)], { type: 'text/csv' })}
              fileName={`reconciliation-${on}.csv`}
            />
          </div>
        )}
      </div>
      {isBadDate(on) ? NO_FIGURES : problem ? NO_BALANCE : <Figures key={on} {...variables} />}
    </>
  );
}

function Figures(variables: { id: string; on: string; stated: string | null }): ReactNode {
  return (
    <Loaded query={useData(ReconciliationQuery, { ...variables, ...usePage() }, { keepPrevious: true })}>
      {({ bankReconciliation }) => (
        <>
          <Verdict {...bankReconciliation} isStated={variables.stated !== null} />
          <SheetTable name="Reconciliation" sheet={toSheet(bankReconciliation, variables.id)} empty={null} />
        </>
      )}
    </Loaded>
  );
}

function Verdict({
  on,
  statementsEndOn,
  difference,
  unexplained,
  openingDifference,
  isStated,
}: Reconciliation & { isStated: boolean }): ReactNode {
  if (!difference || !unexplained) {
    return (
      <Callout tone="info">No statement gives the bank’s balance for this day. Type it in to compare the two.</Callout>
    );
  }
  if (!isStated && statementsEndOn && statementsEndOn < on) {
    return (
      <Callout tone="warning">
        The statements end on {formatDay(statementsEndOn)}, so the bank’s balance is that day’s.
      </Callout>
    );
  }
  if (!isZero(unexplained)) {
    return (
      <Callout tone="warning">
        No line or posting explains {formatMoney(unexplained)}. A statement may be missing.
      </Callout>
    );
  }
  if (openingDifference && !isZero(openingDifference)) {
    return (
      <Callout tone="warning">
        The first statement opens with a balance that differs from the ledger’s by {formatMoney(openingDifference)}.
        Post the opening balance, or import the earlier statements.
      </Callout>
    );
  }
  return isZero(difference) ? (
    <Callout tone="good">The ledger agrees with the bank.</Callout>
  ) : (
    <Callout tone="info">
      The bank and the ledger differ by {formatMoney(difference)}, which these items make up.
    </Callout>
  );
}

/** From the ledger's balance to the bank's. */
function toSheet(
  { ledgerBalance, bankBalance, openingDifference, unexplained, items }: Reconciliation,
  bankAccountId: string,
): Sheet {
  const rows: Sheet['rows'] = items.nodes.map(({ kind, on, amount, line, transaction }) => ({
    cells: [
      { day: on },
      line ? [line.counterparty, line.text].filter(Boolean).join(' · ') : (transaction?.description ?? ''),
      REASONS[kind],
      amount,
    ],
    path: transaction ? `/ledger/journal/${transaction.id}` : linePath(bankAccountId, line?.id ?? ''),
  }));
  if (!items.pageInfo.hasPreviousPage && openingDifference && !isZero(openingDifference)) {
    rows.unshift({ cells: [null, 'Opening balances differ', 'Before the first statement', openingDifference] });
  }
  if (!items.pageInfo.hasNextPage && unexplained && !isZero(unexplained)) {
    rows.push({ cells: [null, 'Unexplained', 'No line or posting', unexplained] });
  }
  return {
    headers: ['Date', 'Item', 'Where', 'Amount'],
    opening: { cells: [null, 'Ledger’s balance', null, ledgerBalance], style: 'total' },
    rows,
    closing: { cells: [null, 'Bank’s balance', null, bankBalance], style: 'total' },
    pageInfo: items.pageInfo,
    count: [items.totalCount, 'item'],
  };
}

function problemWith(reading: Reading): string | undefined {
  if (reading.kind === 'ambiguous') return 'Type the decimals too, or leave out the thousands mark.';
  return reading.kind === 'unreadable' ? reading.reason : undefined;
}

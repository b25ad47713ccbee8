import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { accountTitle } from '../ledger/account-title';
import { accountPage } from '../ledger/entries';
import { linkToMissingRate } from '../reports/consolidation';
import { ReportsPage } from '../reports/report';
import { usualStart } from '../reports/report-scope';
import type { Sheet } from '../reports/sheet';
import { SheetTable } from '../reports/sheet-table';
import { YearChoices } from '../reports/year-choices';
import { useSession } from '../session/session';
import { DownloadButton } from '../ui/download-button';
import { DateFilter, isBadDate, NO_FIGURES, useFilter } from '../ui/filters';
import { Empty, Loaded } from '../ui/states';

const GeneralLedgerQuery = graphql(
  `
    query GeneralLedger($from: Date!, $through: Date!) {
      generalLedger(from: $from, through: $through) {
        account {
          code
          name
          number
        }
        opening {
          ...Money
        }
        closing {
          ...Money
        }
        converted {
          opening {
            ...Money
          }
          closing {
            ...Money
          }
        }
      }
    }
  `,
  [MoneyFields],
);

type Period = Record<'from' | 'through', string>;

export function GeneralLedger(): ReactNode {
  const { today } = useSession();
  const [from] = useFilter('from', usualStart(today));
  const [through] = useFilter('through', today);
  const hasBadDate = isBadDate(from) || isBadDate(through);
  const download = (label: string, name: string, ending: string): ReactNode => (
    <DownloadButton
      label={label}
      source={`/exports/${name}.${ending}?from=${from}&through=${through}`}
      fileName={`${name}-${from}-to-${through}.${ending}`}
    />
  );
  return (
    <ReportsPage>
      <div className="filters">
        <DateFilter name="from" label="From" fallback={usualStart(today)} />
        <DateFilter name="through" label="Through" fallback={today} />
        <YearChoices from={from} through={through} />
        {!hasBadDate && (
          <div className="buttons">
            {download('CSV', 'general-ledger', 'csv')}
            {download('Archive', 'archive', 'zip')}
          </div>
        )}
      </div>
      <p className="muted">
        Debits are positive. The CSV file also has every entry. The archive is for your accountant: it adds the journal,
        the reports, and each invoice and credit note as it was issued.
      </p>
      {hasBadDate ? NO_FIGURES : <Balances from={from} through={through} />}
    </ReportsPage>
  );
}

function Balances(period: Period): ReactNode {
  const { currency } = useSession().tenant;
  const empty = <Empty title="Nothing to report for these dates" />;
  return (
    <Loaded query={useData(GeneralLedgerQuery, period)} remedyFor={linkToMissingRate}>
      {(data) => <SheetTable name="General ledger" sheet={toSheet(data, period, currency)} empty={empty} />}
    </Loaded>
  );
}

function toSheet(
  { generalLedger }: ResultOf<typeof GeneralLedgerQuery>,
  period: Period,
  tenantCurrency: string,
): Sheet {
  const isConverted = generalLedger.some(({ closing, converted }) => converted && closing.currency !== tenantCurrency);
  return {
    headers: [
      'Account',
      'Opening',
      'Closing',
      ...(isConverted ? [`Opening in ${tenantCurrency}`, `Closing in ${tenantCurrency}`] : []),
    ],
    rows: generalLedger.map(({ account, opening, closing, converted }) => {
      const { currency } = closing;
      const name = accountTitle(account) + (currency === tenantCurrency ? '' : ` · ${currency}`);
      const statement = new URLSearchParams({ view: 'statement', currency, ...period });
      return {
        cells: [
          name,
          opening,
          closing,
          ...(isConverted ? [converted?.opening ?? null, converted?.closing ?? null] : []),
        ],
        path: `${accountPage(account.code)}?${statement.toString()}`,
      };
    }),
  };
}

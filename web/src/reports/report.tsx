import type { TadaDocumentNode } from 'gql.tada';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { fetchAllPages } from '../api/all-pages';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { useTabs } from '../shell/feature';
import { CurrencyFilter, useCurrency } from '../ui/currency-filter';
import { DownloadButton } from '../ui/download-button';
import { DateFilter, isBadDate, NO_FIGURES, useFilter } from '../ui/filters';
import type { List } from '../ui/list';
import { Filtered, NoRows } from '../ui/list-controls';
import { Page } from '../ui/page';
import { type PageVariables, usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { formatDay, formatDays } from '../values/dates';
import { linkToMissingRate, useConsolidation } from './consolidation';
import { PrintButton } from './print-button';
import { usualStart, useScopeSearch } from './report-scope';
import { type Sheet, toCsv } from './sheet';
import { SheetTable } from './sheet-table';
import { YearChoices } from './year-choices';

const PAGE_SIZE = 50;
const FIRST_OF_EXPORT = { first: 250, last: null, before: null };

/** What every report's query may declare. It takes those that it needs. */
interface ReportVariables extends PageVariables {
  currency: string;
  consolidated: boolean;
  from: string;
  through: string;
  /** The account's code or the customer's id. */
  subject: string;
}

interface ReportProps<Data> {
  name: string;
  query: TadaDocumentNode<Data, ReportVariables>;
  /** `day` is the state at the end of `$through`. `range` also has `$from`. */
  period: 'day' | 'range';
  subject?: string;
  /** Its query takes `$consolidated`. */
  canConsolidate?: true;
  /** Further variables of its query, and the controls that choose them. They must show in `name`. */
  variables?: object;
  controls?: ReactNode;
  /** For one that can be filtered and sorted. Its query also takes the filters, and `$orderBy`. */
  list?: List;
  toSheet: (data: Data) => Sheet;
}

export function FirstReport(): ReactNode {
  return <Navigate to="ageing" replace />;
}

export function ReportsPage({ children }: { children: ReactNode }): ReactNode {
  const scope = useScopeSearch('report');
  const tabs = useTabs('/reports')?.map(([path, label]) => [`${path}?${scope}`, label] as const);
  return (
    <Page title="Reports" tabs={tabs}>
      {children}
    </Page>
  );
}

/** A report with its date pickers, its table, its CSV file and its printout. */
export function Report<Data>(props: ReportProps<Data>): ReactNode {
  const { name, query, period, subject = '', canConsolidate, controls, list, toSheet } = props;
  const { today, send } = useSession();
  const [oneCurrency, anyCurrency] = [{ currency: useCurrency(), consolidated: false }, useConsolidation()];
  const { currency, consolidated } = canConsolidate ? anyCurrency : oneCurrency;
  const usualFrom = usualStart(today);
  const [from] = useFilter('from', usualFrom);
  const [through] = useFilter('through', today);
  const scope = { ...props.variables, currency, consolidated, from, through, subject, orderBy: list?.order.current };
  const variables = { ...scope, ...list?.settled, ...usePage('page', PAGE_SIZE) };
  const hasBadDate = isBadDate(through) || (period === 'range' && isBadDate(from));
  const days = period === 'day' ? through : `${from}-to-${through}`;
  const title = `${name.toLowerCase().replaceAll(' ', '-')}-${consolidated ? 'consolidated-' : ''}${currency}-${days}`;

  async function fetchPages(): Promise<Sheet[]> {
    const everything = { ...scope, ...list?.wanted, ...FIRST_OF_EXPORT, after: null };
    return (await fetchAllPages(send, query, everything, (data) => toSheet(data).pageInfo)).map(toSheet);
  }

  function subtitle(): string {
    const when = period === 'day' ? `As of ${formatDay(through)}` : formatDays(from, through);
    return `${when} · ${consolidated ? `All currencies, in ${currency}` : currency}${list?.isFiltered ? ' · Filtered' : ''}`;
  }

  // The key keeps one date's figures from standing in for another's while those load.
  const figures = hasBadDate ? NO_FIGURES : <Figures key={title} {...{ name, query, variables, list, toSheet }} />;
  return (
    <>
      <div className="filters">
        {period === 'range' && <DateFilter name="from" label="From" fallback={usualFrom} />}
        <DateFilter name="through" label={period === 'range' ? 'Through' : 'As of'} fallback={today} />
        {period === 'range' && !subject && <YearChoices from={from} through={through} />}
        <CurrencyFilter consolidated={canConsolidate && consolidated} />
        {controls}
        {!hasBadDate && !list?.hasProblem && (
          <div className="buttons">
            <PrintButton key={title} name={name} subtitle={subtitle()} fetchPages={fetchPages} />
            <DownloadButton
              label="CSV"
              source={async () => new Blob([toCsv(await fetchPages(), currency)], { type: 'text/csv' })}
              fileName={`${title}.csv`}
            />
          </div>
        )}
      </div>
      {list ? <Filtered list={list}>{figures}</Filtered> : figures}
    </>
  );
}

type FiguresProps<Data> = Omit<ReportProps<Data>, 'period' | 'variables'> & { variables: ReportVariables };

function Figures<Data>({ name, query, variables, list, toSheet }: FiguresProps<Data>): ReactNode {
  const empty = list?.isFiltered ? (
    <NoRows list={list} plural="rows" />
  ) : (
    <Empty title="Nothing to report for these dates" />
  );
  return (
    <Loaded query={useData(query, variables, { keepPrevious: true })} remedyFor={linkToMissingRate}>
      {(data) => <SheetTable name={name} sheet={toSheet(data)} order={list?.order} empty={empty} />}
    </Loaded>
  );
}

import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { DateFilter, isBadDate, NO_FIGURES, useFilter } from '../ui/filters';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Callout, Empty, Loaded } from '../ui/states';
import { type Column, Table } from '../ui/table';
import { formatDay } from '../values/dates';
import { formatDecimal } from '../values/money';
import { RateDialog, RemoveRateDialog } from './rate-dialogs';

const RateFields = graphql(`
  fragment Rate on ExchangeRate {
    currency
    on
    rate
    source
  }
`);

const RatesOn = graphql(
  `
    query RatesOn($on: Date!) {
      exchangeRatesOn(on: $on) {
        ...Rate
      }
    }
  `,
  [RateFields],
);

const CurrencyRates = graphql(
  `
    query CurrencyRates($currency: CurrencyCode!, $first: Int, $after: String, $last: Int, $before: String) {
      exchangeRates(currency: $currency, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          ...Rate
        }
        totalCount
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [RateFields, PageFields],
);

type Rate = ResultOf<typeof RateFields>;

export function RatesOnDay(): ReactNode {
  const { tenant, today, currencies, hasRates } = useSession();
  const [on] = useFilter('on', today);
  const query = useData(RatesOn, isBadDate(on) ? null : { on }, { keepPrevious: true });
  const isInUse = ({ currency }: Rate): number => Number(currencies.includes(currency));
  return (
    <Section title="Rates that apply" actions={<DateFilter name="on" label="On" fallback={today} />}>
      {isBadDate(on) ? (
        NO_FIGURES
      ) : (
        <Loaded query={query}>
          {({ exchangeRatesOn: rates }) => (
            <>
              {hasRates && <Missing wanted={currencies} on={on} rates={rates} />}
              <Table
                label="Rates that apply"
                rows={[...rates].sort((left, right) => isInUse(right) - isInUse(left))}
                linkTo={({ currency }) => `?currency=${currency}`}
                empty={hasRates ? <Empty title="No rate applies on this day" /> : <NoRates />}
                columns={[{ header: 'Currency', cell: ({ currency }) => currency }, ...rateColumns(tenant.currency)]}
              />
            </>
          )}
        </Loaded>
      )}
    </Section>
  );
}

export function RatesOfCurrency({ currency, wantedOn }: { currency: string; wantedOn?: string }): ReactNode {
  const { tenant, today } = useSession();
  const on = wantedOn && !isBadDate(wantedOn) ? wantedOn : today;
  const applying = useData(RatesOn, { on }).data?.exchangeRatesOn;
  return (
    <Section title={`Rates of ${currency}`} actions={<Link to="/ledger/rates">All currencies</Link>}>
      {applying && <Missing wanted={[currency]} on={on} rates={applying} />}
      <Loaded query={useData(CurrencyRates, { currency, ...usePage() }, { keepPrevious: true })}>
        {({ exchangeRates }) => (
          <PagedTable
            label={`Rates of ${currency}`}
            noun="rate"
            page={exchangeRates}
            empty={<Empty title={`${currency} has no rates`} />}
            columns={[
              ...rateColumns(tenant.currency),
              { header: 'Actions', kind: 'actions', cell: (rate) => <RateActions {...rate} /> },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

function rateColumns(ownCurrency: string): Column<Rate>[] {
  return [
    { header: 'From', cell: ({ on }) => formatDay(on) },
    { header: 'Source', kind: 'text', isMinor: true, cell: ({ source }) => (source === 'ECB' ? 'ECB' : 'By hand') },
    {
      header: `1 ${ownCurrency} buys`,
      kind: 'number',
      cell: ({ rate, currency }) => `${formatDecimal(rate)} ${currency}`,
    },
  ];
}

function RateActions({ currency, on, rate }: Rate): ReactNode {
  return (
    <Actions
      label={`Actions for ${formatDay(on)}`}
      actions={[
        { name: `change-${on}`, label: 'Change', dialog: <RateDialog {...{ currency, on, rate }} /> },
        { name: `remove-${on}`, label: 'Remove', dialog: <RemoveRateDialog {...{ currency, on }} /> },
      ]}
    />
  );
}

function Missing({ wanted, on, rates }: { wanted: readonly string[]; on: string; rates: readonly Rate[] }): ReactNode {
  const { tenant } = useSession();
  const missing = wanted.filter((code) => code !== tenant.currency && rates.every(({ currency }) => currency !== code));
  if (missing.length === 0) return null;
  return (
    <Callout tone="warning">
      No rate applies to {missing.join(', ')} on {formatDay(on)}. Reports of all currencies and invoices with tax need
      one that is at most 35 days old.
    </Callout>
  );
}

function NoRates(): ReactNode {
  const { currency } = useSession().tenant;
  return (
    <Empty title="No exchange rates yet">
      With rates, reports show all currencies together in {currency}, and the tax of a foreign invoice is owed in{' '}
      {currency}. The firm's currency then cannot change.
    </Empty>
  );
}

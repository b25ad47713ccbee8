import { lazy, type ReactNode, Suspense } from 'react';
import { Link } from 'react-router';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { NewInvoiceLink } from '../invoices/invoice-list';
import { AGE_BANDS, AgingFields } from '../reports/aging';
import { linkToMissingRate, useConsolidation } from '../reports/consolidation';
import { useSession } from '../session/session';
import { ALL_CURRENCIES, CurrencyFilter } from '../ui/currency-filter';
import { Facts } from '../ui/facts';
import { Page, Section } from '../ui/page';
import { Loaded, Loading } from '../ui/states';
import { addDays, formatDay, startOfMonth } from '../values/dates';
import { add, formatMoney, subtract } from '../values/money';
import { Activity } from './activity';
import { FirstSteps } from './first-steps';

// The chart library is as large as the rest of the dashboard.
const MoneyChart = lazy(async () => ({ default: (await import('./money-chart')).MoneyChart }));

const Figures = graphql(
  `
    query Figures(
      $currency: CurrencyCode!
      $consolidated: Boolean!
      $chartFrom: Date!
      $recentFrom: Date!
      $today: Date!
    ) {
      aging(currency: $currency, consolidated: $consolidated) {
        ...Aging
      }
      customerCredit(currency: $currency, consolidated: $consolidated) {
        ...Money
      }
      recent: invoicedAndCollected(
        currency: $currency
        consolidated: $consolidated
        from: $recentFrom
        through: $today
      ) {
        collected {
          ...Money
        }
      }
      months: invoicedAndCollected(
        currency: $currency
        consolidated: $consolidated
        from: $chartFrom
        through: $today
      ) {
        from
        invoiced {
          ...Money
        }
        collected {
          ...Money
        }
      }
    }
  `,
  [AgingFields, MoneyFields],
);

export function Overview(): ReactNode {
  const { today } = useSession();
  const { currency, consolidated } = useConsolidation();
  const variables = {
    currency,
    consolidated,
    today,
    chartFrom: startOfMonth(today, 5),
    recentFrom: addDays(today, -29),
  };
  const query = useData(Figures, variables, { keepPrevious: true });
  return (
    <Page
      title="Overview"
      actions={
        <>
          <CurrencyFilter consolidated={consolidated} />
          <NewInvoiceLink />
        </>
      }
    >
      <FirstSteps />
      <Loaded query={query} remedyFor={linkToMissingRate}>
        {({ aging, customerCredit, recent, months }) => (
          <>
            <Facts
              layout="figures"
              facts={[
                ['Outstanding', formatMoney(aging.total)],
                ['Overdue', formatMoney(subtract(aging.total, aging.notDue))],
                ['Collected in 30 days', formatMoney(recent.map(({ collected }) => collected).reduce(add))],
                ['Customer credit', formatMoney(customerCredit)],
              ]}
            />
            <div className="charts">
              <Section title="Invoiced and collected" isCard>
                <Suspense fallback={<Loading />}>
                  <MoneyChart
                    series={['Invoiced', 'Collected']}
                    groups={months.map(({ from, invoiced, collected }) => ({
                      label: formatDay(from, { month: 'short' }),
                      amounts: [invoiced, collected],
                    }))}
                  />
                </Suspense>
              </Section>
              <Section
                title="Ageing, in days overdue"
                isCard
                actions={
                  <Link to={`/reports/ageing?currency=${consolidated ? ALL_CURRENCIES : currency}`}>By customer</Link>
                }
              >
                <Suspense fallback={<Loading />}>
                  <MoneyChart
                    series={['Outstanding']}
                    groups={AGE_BANDS.map(([band, label]) => ({ label, amounts: [aging[band]] }))}
                  />
                </Suspense>
              </Section>
            </div>
          </>
        )}
      </Loaded>
      <Activity />
    </Page>
  );
}

import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, type Named } from '../api/graphql';
import { ChoiceFilter, useFilter } from '../ui/filters';
import { addDays, formatDay, formatDays } from '../values/dates';
import { add, type Money, subtract } from '../values/money';
import { useConsolidation } from './consolidation';
import { Report, ReportsPage } from './report';
import { SectionFields, sectionRows } from './section-rows';
import type { Sheet } from './sheet';

const IncomeQuery = graphql(
  `
    query IncomeStatements(
      $currency: CurrencyCode!
      $consolidated: Boolean!
      $from: Date!
      $through: Date!
      $interval: ReportInterval
      $earlierYears: Int
    ) {
      incomeStatements(
        currency: $currency
        consolidated: $consolidated
        from: $from
        through: $through
        interval: $interval
        earlierYears: $earlierYears
      ) {
        from
        through
        revenue {
          ...Section
        }
        expenses {
          ...Section
        }
        exchangeGain {
          ...Money
        }
        netIncome {
          ...Money
        }
      }
    }
  `,
  [SectionFields, MoneyFields],
);

type Statement = ResultOf<typeof IncomeQuery>['incomeStatements'][number];

interface Comparison {
  label: string;
  name: string;
  variables: { interval?: Named<'ReportInterval'>; earlierYears?: number };
  /** Both are given the statements oldest first. */
  headersOf: (statements: Statement[]) => string[];
  columnsOf: (amounts: Money[]) => Money[];
}

const ONE_PERIOD: Comparison = {
  label: 'Total',
  name: 'Income statement',
  variables: {},
  headersOf: () => ['Amount'],
  columnsOf: (amounts) => amounts,
};

const COMPARISONS: Record<string, Comparison> = {
  '': ONE_PERIOD,
  months: {
    label: 'By month',
    name: 'Income statement by month',
    variables: { interval: 'MONTH' },
    headersOf: (statements) => [...statements.map(nameOfMonth), 'Total'],
    columnsOf: (amounts) => [...amounts, amounts.reduce(add)],
  },
  year: {
    label: 'Against last year',
    name: 'Income statement against last year',
    variables: { earlierYears: 1 },
    headersOf: (statements) => [...statements.map(({ from, through }) => formatDays(from, through)), 'Change'],
    columnsOf: (amounts) => [...amounts, amounts.reduce((before, now) => subtract(now, before))],
  },
};

export function IncomeStatement(): ReactNode {
  const { consolidated } = useConsolidation();
  const [chosen] = useFilter('compare');
  const comparison = (Object.hasOwn(COMPARISONS, chosen) && COMPARISONS[chosen]) || ONE_PERIOD;
  const options = Object.entries(COMPARISONS).map(([value, { label }]) => [value, label] as const);
  return (
    <ReportsPage>
      <Report
        name={comparison.name}
        query={IncomeQuery}
        variables={comparison.variables}
        period="range"
        canConsolidate
        controls={<ChoiceFilter name="compare" label="Compare" options={options} />}
        toSheet={({ incomeStatements }) => sheetOf(incomeStatements, comparison, consolidated)}
      />
    </ReportsPage>
  );
}

function sheetOf(statements: Statement[], { headersOf, columnsOf }: Comparison, isConsolidated: boolean): Sheet {
  const all = <Name extends keyof Statement>(name: Name): Statement[Name][] => statements.map((each) => each[name]);
  return {
    headers: ['Account', ...headersOf(statements)],
    rows: [
      ...sectionRows('Revenue', all('revenue'), columnsOf),
      ...sectionRows('Expenses', all('expenses'), columnsOf),
      ...(isConsolidated ? [{ cells: ['Exchange gain or loss', ...columnsOf(all('exchangeGain'))] }] : []),
    ],
    closing: { cells: ['Net income', ...columnsOf(all('netIncome'))], style: 'total' },
  };
}

/** A month that is cut short shows its days. */
function nameOfMonth({ from, through }: Statement): string {
  const isWhole = from.endsWith('-01') && addDays(through, 1).endsWith('-01');
  return isWhole ? formatDay(from, { month: 'short', year: 'numeric' }) : formatDays(from, through);
}

import type { Transaction } from '../../platform/database/transaction';
import { csvOf } from '../../platform/exports/csv';
import type { Extract } from '../../platform/exports/extract';
import { indexBy, pluck, present } from '../../platform/values/collections';
import type { CsvCell, CsvStyle } from '../../platform/values/csv-style';
import { BadInputError } from '../../platform/values/errors';
import { type Money, money } from '../../platform/values/money';
import { Tenant } from '../../platform/writer/tenant.entity';
import { hasRates } from '../currencies/load-rates';
import type { Account } from '../ledger/account.entity';
import { inChartOrder } from '../ledger/chart-order';
import { currenciesInUse } from '../ledger/currencies-in-use';
import { trialBalance } from '../ledger/trial-balance';
import { BUCKETS } from '../reports/aging';
import { agingByCustomer } from '../reports/aging-by-customer';
import { balanceSheet } from '../reports/balance-sheet';
import { consolidatedTrialBalance } from '../reports/consolidated-trial-balance';
import { incomeStatements } from '../reports/income-statement';
import type { DayScope } from '../reports/scope';
import type { Section } from '../reports/sections';
import { taxReport } from '../reports/tax-report';
import { type Days, periodOf } from './period';
import type { ZippedFile } from './zip';

type ReportScope = DayScope & Days & { yearStartMonth: number };
/** Its first row has the headings. */
type Report = (transaction: Transaction, scope: ReportScope) => Promise<CsvCell[][]>;

const MAX_CUSTOMERS = 100_000;
const ACCOUNT_HEADINGS = ['account_number', 'account_code', 'account_name'];

const REPORTS: Record<string, Report> = {
  async 'trial-balance'(transaction, scope) {
    const { currency, through } = scope;
    const { rows, totalDebits, totalCredits } = await (scope.isConsolidated
      ? consolidatedTrialBalance(transaction, scope)
      : trialBalance(transaction, currency, through));
    return [
      [...ACCOUNT_HEADINGS, 'debit', 'credit'],
      ...inChartOrder(rows).map((row) => [
        ...cellsOf(row.account),
        money(row.debit, currency),
        money(row.credit, currency),
      ]),
      [null, null, 'Total', money(totalDebits, currency), money(totalCredits, currency)],
    ];
  },

  async 'balance-sheet'(transaction, scope) {
    const sheet = await balanceSheet(transaction, scope, scope.yearStartMonth);
    const retained = await sheet.retainedEarnings();
    return [
      ['section', ...ACCOUNT_HEADINGS, 'amount'],
      ...sectionRows('assets', sheet.assets),
      ...sectionRows('liabilities', sheet.liabilities),
      ...sectionRows('equity', sheet.equity),
      sumRow('Retained earnings', money(retained, scope.currency)),
      sumRow('Current year earnings', money(sheet.earningsToDate - retained, scope.currency)),
      sumRow('Total liabilities and equity', money(sheet.totalLiabilitiesAndEquity, scope.currency)),
    ];
  },

  async 'income-statement'(transaction, scope) {
    const statement = present((await incomeStatements(transaction, scope, [scope]))[0]);
    return [
      ['section', ...ACCOUNT_HEADINGS, 'amount'],
      ...sectionRows('revenue', statement.revenue),
      ...sectionRows('expenses', statement.expenses),
      ...(scope.isConsolidated ? [sumRow('Exchange gain', money(statement.exchangeGain, scope.currency))] : []),
      sumRow('Net income', money(statement.netIncome, scope.currency)),
    ];
  },

  async aging(transaction, scope) {
    const { nodes, pageInfo } = await agingByCustomer(transaction, scope, null, {
      size: MAX_CUSTOMERS,
      isFromEnd: false,
    });
    if (await pageInfo.hasNextPage())
      throw new BadInputError(`An archive's ageing lists at most ${MAX_CUSTOMERS} customers.`);
    const names = await transaction.query<{ id: string; name: string }>(
      'SELECT id, name FROM customers WHERE tenant_id = $1 AND id = ANY ($2)',
      [transaction.tenantId, pluck(nodes, 'customerId')],
    );
    const customers = indexBy(names, ({ id }) => id);
    return [
      [
        'customer_id',
        'customer_name',
        'not_due',
        'days_1_to_30',
        'days_31_to_60',
        'days_61_to_90',
        'over_90_days',
        'total',
      ],
      ...nodes.map(({ customerId, aging }) => [
        customerId,
        present(customers.get(customerId)).name,
        ...BUCKETS.map((bucket) => money(BigInt(aging[bucket]), scope.currency)),
      ]),
    ];
  },

  async tax(transaction, scope) {
    const kinds = ['invoiced', 'credited', 'cancelled', 'net'] as const;
    const { rates } = await taxReport(transaction, scope);
    return [
      ['category', 'percent', ...kinds.flatMap((kind) => [`${kind}_base`, `${kind}_tax`])],
      ...rates.map((rate) => [
        rate.category,
        { amount: rate.percent },
        ...kinds.flatMap((kind) => [rate[kind].base, rate[kind].tax].map((amount) => money(amount, scope.currency))),
      ]),
    ];
  },
};

/** Each report in each currency and, where there are several and the tenant has rates, consolidated. */
export async function reportFiles(extract: Extract, style: CsvStyle, start: Transaction): Promise<ZippedFile[]> {
  const tenant = await start.getOwn(Tenant);
  const currencies = await currenciesInUse(start, tenant.currency);
  const scopes = currencies.map((currency) => ({ currency, isConsolidated: false }));
  if (currencies.length > 1 && (await hasRates(start)))
    scopes.unshift({ currency: tenant.currency, isConsolidated: true });

  const { from, through } = periodOf(extract);
  const files: ZippedFile[] = [];
  for (const scope of scopes) {
    for (const [name, report] of Object.entries(REPORTS)) {
      const rows = await report(start, {
        ...scope,
        from,
        through,
        asOf: through,
        day: through,
        yearStartMonth: tenant.yearStartMonth,
      });
      const folder = scope.isConsolidated ? `consolidated-${scope.currency}` : scope.currency;
      files.push({ path: `reports/${folder}/${name}.csv`, content: csvOf(style, rows) });
    }
  }
  return files;
}

function sectionRows(name: string, { rows, total, currency }: Section): CsvCell[][] {
  return [
    ...inChartOrder(rows).map(({ account, amount }) => [name, ...cellsOf(account), money(amount, currency)]),
    sumRow(`Total ${name}`, money(total, currency)),
  ];
}

function sumRow(label: string, amount: Money): CsvCell[] {
  return [null, null, null, label, amount];
}

function cellsOf({ number, code, name }: Account): CsvCell[] {
  return [number, code, name];
}

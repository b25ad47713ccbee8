import type { ResultOf } from 'gql.tada';
import { inChartOrder } from '../../../src/features/ledger/chart-order';
import { graphql, MoneyFields } from '../api/graphql';
import { accountTitle, subAccountNote } from '../ledger/account-title';
import { accountPage } from '../ledger/entries';
import type { Money } from '../values/money';
import type { SheetRow } from './sheet';

export const SectionFields = graphql(
  `
    fragment Section on ReportSection {
      rows {
        account {
          code
          name
          number
          subAccountCount
        }
        amount {
          ...Money
        }
      }
      total {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

/** One section of several statements, which have the same accounts. `columnsOf` arranges a row's amounts. */
export function sectionRows(
  title: string,
  sections: ResultOf<typeof SectionFields>[],
  columnsOf = (amounts: Money[]): Money[] => amounts,
): SheetRow[] {
  const ordered = sections.map(({ rows }) => inChartOrder(rows));
  return [
    { cells: [title], style: 'heading' },
    ...(ordered[0] ?? []).map(({ account }, index) => ({
      cells: [accountTitle(account), ...columnsOf(ordered.flatMap((rows) => rows[index]?.amount ?? []))],
      statementOf: accountPage(account.code),
      subAccounts: subAccountNote(account),
    })),
    { cells: [`Total ${title.toLowerCase()}`, ...columnsOf(sections.map(({ total }) => total))], style: 'total' },
  ];
}

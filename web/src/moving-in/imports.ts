import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql';

export const ImportFields = graphql(`
  fragment SpreadsheetImportFields on SpreadsheetImport {
    id
    kind
    status
    effectiveOn
    rowCount
    added
    known
    skipped
    bad
    createdAt
  }
`);

export type Import = ResultOf<typeof ImportFields>;

export const RecentImports = graphql(
  `
    query RecentSpreadsheetImports {
      spreadsheetImports(first: 50) {
        nodes {
          ...SpreadsheetImportFields
        }
      }
    }
  `,
  [ImportFields],
);

export function rowsDone({ added, known, skipped, bad }: Import): number {
  return added + known + skipped + bad;
}

import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql';

export const SheetFields = graphql(`
  fragment Sheet on Sheet {
    layout {
      separator
      headerLine
      dateOrder
      decimalMark
      columns {
        number
        field
      }
    }
    headings
    fields {
      name
      label
      isRequired
      isRepeated
    }
    rows {
      line
      cells
    }
    questions {
      message
      answers {
        label
        layout {
          dateOrder
          decimalMark
          columns {
            number
            field
          }
        }
      }
    }
  }
`);

export type Sheet = ResultOf<typeof SheetFields>;

import type { ReactNode } from 'react';
import { graphql, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { formatInstant } from '../values/dates';
import { inWords } from '../values/words';

const EventsOfTypes = graphql(
  `
    query EventsOfTypes($types: [String!], $first: Int, $after: String, $last: Int, $before: String) {
      recentEvents(types: $types, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          type
          occurredAt
          actor
          actorName
          data
        }
        totalCount
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [PageFields],
);

export interface EventChange {
  type: string;
  data: unknown;
}

interface EventHistoryProps {
  types: string[];
  label: string;
  empty: string;
  /** For its page in the URL. */
  parameter?: string;
  pageSize?: number;
  describe: (event: EventChange) => ReactNode;
}

/** Who changed something of the whole tenant's, and when, latest first. */
export function EventHistory({ types, label, empty, parameter, pageSize, describe }: EventHistoryProps): ReactNode {
  return (
    <Section title="History">
      <Loaded query={useData(EventsOfTypes, { types, ...usePage(parameter, pageSize) }, { keepPrevious: true })}>
        {({ recentEvents }) => (
          <PagedTable
            label={label}
            noun="change"
            page={recentEvents}
            parameter={parameter}
            empty={<Empty title={empty} />}
            columns={[
              { header: 'What', kind: 'text', cell: describe },
              {
                header: 'Who and when',
                kind: 'text',
                cell: ({ actor, actorName, occurredAt }) => (
                  <>
                    {actorName ?? inWords(actor ?? '')}
                    <div className="muted">{formatInstant(occurredAt)}</div>
                  </>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

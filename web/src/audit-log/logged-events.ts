import { print } from 'graphql';
import type { PageInfo } from '../api/all-pages';
import { graphql } from '../api/graphql';
import type { Send } from '../api/request';
import { type RecordedEvent, type Subject, subjectQuery } from '../shell/headlines';
import type { PageVariables } from '../ui/pager';
import { inWords } from '../values/words';
import type { ResultOf } from 'gql.tada';

const InvoicesLike = graphql(`
  query InvoicesLike($search: String!) {
    invoices(filter: { search: $search }, orderBy: { key: NUMBER, direction: ASC }, first: 50) {
      nodes {
        id
        number
      }
    }
  }
`);

/** Alone, or in the address of the record's page. */
const RECORD_ID = /\b[a-z]+_[0-9a-z]{11,}\b/;

export interface LoggedEvent extends RecordedEvent {
  id: string;
  occurredAt: string;
  actor: string | null;
  actorName: string | null;
  subjectId: string;
  subject: { __typename: string } | null;
}

export interface LoggedEvents {
  nodes: LoggedEvent[];
  pageInfo: PageInfo;
}

export interface Wanted {
  actor?: string;
  types?: string[];
  /** As it was typed. */
  record?: string;
}

export async function fetchLoggedEvents(
  send: Send,
  subjects: Subject[],
  { record, ...filters }: Wanted,
  page: PageVariables,
): Promise<LoggedEvents> {
  const query = subjectQuery(
    subjects,
    (subject) => `
      query AuditLog($actor: String, $types: [String!], $subjectId: ID, $first: Int, $after: String, $last: Int, $before: String) {
        recentEvents(actor: $actor, types: $types, subjectId: $subjectId, first: $first, after: $after, last: $last, before: $before) {
          nodes { id type occurredAt actor actorName subjectId data previous { data } ${subject} }
          pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
        }
      }`,
  );
  const subjectId = record && (await idOfRecord(send, record));
  return (await send<{ recentEvents: LoggedEvents }>(query, { ...filters, subjectId, ...page })).recentEvents;
}

/** Text that names no record is given back as it is, and so matches no event. */
async function idOfRecord(send: Send, typed: string): Promise<string> {
  const text = typed.toLowerCase();
  const id = RECORD_ID.exec(text)?.[0];
  if (id) return id;
  const { invoices } = await send<ResultOf<typeof InvoicesLike>>(print(InvoicesLike), { search: typed });
  return invoices.nodes.find(({ number }) => number?.toLowerCase() === text)?.id ?? typed;
}

export function nameOfActor({ actor, actorName }: Pick<LoggedEvent, 'actor' | 'actorName'>): string {
  return actorName ?? inWords(actor ?? '');
}

import type { PageInfo } from '../api/all-pages';
import type { Send } from '../api/request';
import {
  type Headline,
  type RecordedEvent,
  type Subject,
  subjectQuery,
  type Summary,
  summaryOf,
  type Wording,
} from '../shell/headlines';

const SHOWN = 10;

/** The first page nearly always has enough. A payment of many invoices makes an event for each, and may fill it. */
const PAGE_SIZES = [50, ...Array<number>(20).fill(250)];

interface RecentEvent extends RecordedEvent {
  id: string;
  occurredAt: string;
  subject: { __typename: string } | null;
}

interface Reply {
  recentEvents: { nodes: RecentEvent[]; pageInfo: PageInfo };
}

type Row = RecentEvent & Wording & Summary;

/** The latest events that have a headline, newest first. */
export async function fetchRecentActivity(send: Send, headlines: Headline[], subjects: Subject[]): Promise<Row[]> {
  function rowsOf(event: RecentEvent): Row[] {
    const wording = headlines.find(({ type }) => type === event.type)?.word(event);
    if (!wording) return [];
    return [{ ...event, ...wording, ...(summaryOf(subjects, event) ?? { path: '/' }) }];
  }

  const query = subjectQuery(subjects, queryAround);
  const types = headlines.map(({ type }) => type);
  const rows: Row[] = [];
  let after: string | null = null;
  for (const first of PAGE_SIZES) {
    const { recentEvents }: Reply = await send<Reply>(query, { types, first, after });
    rows.push(...recentEvents.nodes.flatMap(rowsOf));
    if (rows.length >= SHOWN || !recentEvents.pageInfo.hasNextPage) break;
    after = recentEvents.pageInfo.endCursor;
  }
  return rows.slice(0, SHOWN);
}

function queryAround(subject: string): string {
  return `
    query RecentActivity($types: [String!], $first: Int!, $after: String) {
      recentEvents(types: $types, first: $first, after: $after) {
        nodes { id type occurredAt data previous { data } ${subject} }
        pageInfo { hasNextPage endCursor }
      }
    }`;
}

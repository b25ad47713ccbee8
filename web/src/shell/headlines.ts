import type { TadaDocumentNode } from 'gql.tada';
import { type DocumentNode, type FragmentDefinitionNode, print } from 'graphql';
import type { ReactNode } from 'react';
import type { Money } from '../values/money';
import { inWords } from '../values/words';

export interface RecordedEvent {
  type: string;
  data: unknown;
  previous: { data: unknown } | null;
}

export interface Wording {
  title: string;
  amount?: Money;
}

export interface Headline {
  type: string;
  /** What happened, with the amount as it was then. Nothing, if another event tells it. */
  word: (event: RecordedEvent) => Wording | undefined;
}

/** Shows the event's type in words, with the first of these amounts that its data has. */
export function headline(type: string, ...amounts: string[]): Headline {
  return {
    type,
    word: ({ data }) => ({ title: inWords(type), amount: amounts.map((name) => amountIn(data, name)).find(Boolean) }),
  };
}

export function amountIn(data: unknown, name: string): Money | undefined {
  return (data as Partial<Record<string, Money>> | undefined)?.[name];
}

export interface Summary {
  path: string;
  about?: ReactNode;
}

export interface Subject {
  typename: string;
  fragmentName: string;
  fragment: DocumentNode;
  summarize: (record: unknown, eventType: string) => Summary;
}

/** A kind of record: the fields to fetch of it, and what to make of them. */
export function subject<Fields>(
  fragment: TadaDocumentNode<Fields, never, unknown>,
  summarize: (record: Fields, eventType: string) => Summary,
): Subject {
  const { name, typeCondition } = fragment.definitions[0] as FragmentDefinitionNode;
  return {
    typename: typeCondition.name.value,
    fragmentName: name.value,
    fragment,
    summarize: (record, eventType) => summarize(record as Fields, eventType),
  };
}

/** Put together from the features' fragments, so gql.tada cannot type it. `around` gets the selection of `subject`. */
export function subjectQuery(subjects: Subject[], around: (subject: string) => string): string {
  const spreads = subjects.map(({ fragmentName }) => `...${fragmentName}`);
  const definitions = new Set(subjects.flatMap(({ fragment }) => fragment.definitions));
  return [around(`subject { __typename ${spreads.join(' ')} }`), ...Array.from(definitions, print)].join('\n');
}

/** Undefined if no feature describes the event's kind of record, or the caller may not see it. */
export function summaryOf(
  subjects: Subject[],
  event: { type: string; subject: { __typename: string } | null },
): Summary | undefined {
  return subjects.find(({ typename }) => typename === event.subject?.__typename)?.summarize(event.subject, event.type);
}

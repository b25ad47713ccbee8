import type { TadaDocumentNode } from 'gql.tada';
import { type DocumentNode, Kind, type SelectionNode, visit } from 'graphql';
import { type ReactNode, useMemo } from 'react';
import { useData } from '../api/use-data';
import { counted, type Noun } from '../values/words';

/** What a page was asked for with. */
export type PageRequest = readonly [document: DocumentNode, variables: object, polling?: { refetchInterval: number }];

type Counted = { totalCount: number } | { [field: string]: Counted };

/** These choose a page, and leave the count as it is. */
const PAGING = ['first', 'after', 'last', 'before', 'orderBy'];

/** Counts a list in a request of its own, because that can take seconds where a page takes milliseconds. */
export function Count({ of: [document, variables, polling], noun }: { of: PageRequest; noun: Noun }): ReactNode {
  const filters = Object.fromEntries(Object.entries(variables).filter(([name]) => !PAGING.includes(name)));
  const query = useMemo(() => countingQuery(document), [document]);
  const { data, error } = useData(query, filters, { refetchInterval: polling?.refetchInterval });
  if (error) return 'Not counted';
  return data ? counted(countIn(data), noun) : <span aria-busy>Counting…</span>;
}

/** Cuts a query down to its connection, which is the field with `pageInfo`, and asks that for `totalCount` alone. */
function countingQuery(document: DocumentNode): TadaDocumentNode<Counted, object> {
  const cut = visit(document, {
    FragmentDefinition: () => null,
    Argument: ({ name }) => (PAGING.includes(name.value) ? null : undefined),
    SelectionSet: (set) => ({ ...set, selections: set.selections.filter(leadsToPageInfo) }),
    Field: ({ kind, name }) =>
      name.value === 'pageInfo' ? { kind, name: { ...name, value: 'totalCount' } } : undefined,
  });
  const used = new Set<string>();
  visit(cut, { VariableDefinition: () => false, Variable: ({ name }) => void used.add(name.value) });
  return visit(cut, { VariableDefinition: ({ variable }) => (used.has(variable.name.value) ? undefined : null) });
}

function leadsToPageInfo(selection: SelectionNode): boolean {
  if (selection.kind !== Kind.FIELD) return false;
  return selection.name.value === 'pageInfo' || (selection.selectionSet?.selections.some(leadsToPageInfo) ?? false);
}

function countIn(data: Counted): number {
  const [value = 0] = Object.values<Counted | number>(data);
  return typeof value === 'number' ? value : countIn(value);
}

import { keepPreviousData, useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import type { TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { useMemo } from 'react';
import { useSession } from '../session/session';

interface Options<Data> {
  /** Shows the last result while one for new variables loads: for filters, never for another record. */
  keepPrevious?: boolean;
  /** For what is too costly to run whenever the books change, such as the preview of a file. */
  isRunOnce?: boolean;
  /** For what changes without an event, such as delivery attempts. */
  refetchInterval?: UseQueryOptions<Data>['refetchInterval'];
}

/** Runs a query, and runs it again whenever the books change. Null variables hold it back. */
export function useData<Data, Variables extends object>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
  { keepPrevious = false, isRunOnce = false, refetchInterval }: Options<NoInfer<Data>> = {},
): UseQueryResult<Data> {
  const { send } = useSession();
  const query = useMemo(() => print(document), [document]);
  return useQuery<Data>({
    queryKey: [query, variables],
    queryFn: () => send<Data>(query, variables ?? {}),
    enabled: variables !== null,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval,
    ...(isRunOnce && { staleTime: 'static', gcTime: 0 }),
  });
}

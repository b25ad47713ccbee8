import { useQuery } from '@tanstack/react-query';
import type { ResultOf } from 'gql.tada';
import { fetchAllPages } from '../api/all-pages';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { useDebounced } from '../ui/use-debounced';
import { accountTitle } from './account-title';

const AccountChoiceFields = graphql(`
  fragment AccountChoice on Account {
    code
    name
    number
    type
    isControl
    archivedAt
    subAccountCount
  }
`);

const Chart = graphql(
  `
    query Chart($after: String) {
      accounts(first: 250, after: $after) {
        nodes {
          ...AccountChoice
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  `,
  [AccountChoiceFields],
);

const FoundAccounts = graphql(
  `
    query FoundAccounts($search: String!, $type: AccountType) {
      account(code: $search) {
        ...AccountChoice
      }
      accounts(search: $search, type: $type, archived: false, first: 10) {
        nodes {
          ...AccountChoice
        }
      }
    }
  `,
  [AccountChoiceFields],
);

export type AccountChoice = ResultOf<typeof AccountChoiceFields>;

const MOST_OF_CHART = 50;
const MAX_SEARCH_LENGTH = 255;

interface AccountChoices {
  /** Undefined until there is one to offer, or the search has answered. */
  choices?: AccountChoice[];
  /** The account whose code the text is, whether or not it is offered. */
  named?: AccountChoice;
  error: Error | null;
}

/** The accounts that take entries and fit a text. The top level is at hand, and only sub-accounts are searched for. */
export function useAccountChoices(text: string, type?: AccountChoice['type']): AccountChoices {
  const { send } = useSession();
  const { data: chart, error } = useQuery({
    queryKey: ['account choices'],
    queryFn: async () => {
      const pages = await fetchAllPages(send, Chart, {}, ({ accounts }) => accounts.pageInfo);
      return pages.flatMap(({ accounts }) => accounts.nodes);
    },
  });
  const ofType = chart?.filter((account) => !type || account.type === type) ?? [];
  const inChart = chart?.find(({ code }) => code === text);
  const isChosen = inChart?.subAccountCount === 0;
  const needsSearch =
    text !== '' && text.length <= MAX_SEARCH_LENGTH && ofType.some(({ subAccountCount }) => subAccountCount > 0);
  const isPaused = useDebounced(text) === text;
  const search = useData(FoundAccounts, needsSearch && isPaused ? { search: text, type } : null);

  const named = inChart ?? search.data?.account ?? undefined;
  const words = text.toLowerCase().split(/\s+/);
  const matches = ofType.filter((account) =>
    words.every((word) => `${account.code} ${accountTitle(account)}`.toLowerCase().includes(word)),
  );
  const isOffered = (account: AccountChoice): boolean => !obstacleOf(account) && (!type || account.type === type);
  const offered = [
    // A search lists the newest first, so the code itself could be behind a million longer ones.
    ...(named ? [named] : []),
    ...matches.filter(isOffered).slice(0, MOST_OF_CHART),
    ...(search.data?.accounts.nodes ?? []),
    // A field that starts on an account still shows what else there is.
    ...(isChosen ? ofType.filter(isOffered).slice(0, MOST_OF_CHART) : []),
  ].filter(isOffered);
  const choices = [...new Map(offered.map((account) => [account.code, account])).values()];
  const isWaiting = !chart || (needsSearch && search.isPending && choices.length === 0);
  return { choices: isWaiting ? undefined : choices, named, error: error ?? search.error };
}

/** Why nothing can be posted to it by hand. */
export function obstacleOf({ isControl, archivedAt, subAccountCount }: AccountChoice): string | undefined {
  if (archivedAt) return 'It is archived.';
  if (subAccountCount > 0) return 'Choose one of its sub-accounts.';
  return isControl ? 'Only invoices and payments post to it.' : undefined;
}

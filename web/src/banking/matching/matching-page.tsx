import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { Link, useParams } from 'react-router';
import { graphql, PageFields } from '../../api/graphql';
import { useData } from '../../api/use-data';
import { Actions } from '../../ui/actions';
import { NotFound, Page } from '../../ui/page';
import { usePage } from '../../ui/pager';
import { Empty, Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { counted } from '../../values/words';
import { BankAccountFields, type BankAccountProps } from '../bank-account';
import { BankAccountNotices } from '../bank-account-notices';
import { bankAccountPath } from '../paths';
import { ReexamineDialog } from './dialogs/reexamine';
import { KeyButton, useKeyButtons } from './keys';
import { LastDecision } from './last-decision';
import { LineQuery, type LineSummary, LineSummaryFields } from './line';
import { LinePanel } from './line-panel';
import { useDecisions } from './use-decisions';
import { WaitingLines, type WaitingPage } from './waiting-lines';

const Waiting = graphql(
  `
    query WaitingBankLines($id: ID!, $first: Int, $after: String, $last: Int, $before: String) {
      bankAccount(id: $id) {
        ...BankAccountFields
      }
      bankLines(
        bankAccountId: $id
        status: UNMATCHED
        orderBy: { key: BOOKED_ON, direction: ASC }
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          ...LineSummary
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [BankAccountFields, LineSummaryFields, PageFields],
);

export function MatchingPage(): ReactNode {
  const query = useData(
    Waiting,
    { id: useParams().id ?? '', ...usePage('page', 50) },
    { refetchInterval: ({ state }) => (state.data?.bankAccount?.linesToExamine ? 1_000 : false) },
  );
  return (
    <Loaded query={query}>
      {({ bankAccount, bankLines }) =>
        bankAccount ? <Workspace bankAccount={bankAccount} page={bankLines} /> : <NotFound noun="bank account" />
      }
    </Loaded>
  );
}

function Workspace({ bankAccount, page }: BankAccountProps & { page: WaitingPage }): ReactNode {
  const { id, name, unmatchedLines } = bankAccount;
  const { nodes, pageInfo } = page;
  const [{ line: lineId, decided }, setUrl] = useUrlState();
  const query = useData(LineQuery, lineId ? { id: lineId } : null);
  const line = nodes.find((each) => each.id === lineId) ?? query.data?.bankLine;
  const next = line && nodes.find((each) => placeOf(each) > placeOf(line));
  const previous = line && nodes.findLast((each) => placeOf(each) < placeOf(line));

  // The URL names the line, so that it is not swapped for another under the user's hand when the list changes.
  const firstId = nodes.find((each) => each.id !== decided)?.id;
  const show = useEffectEvent((shown: string) => setUrl({ line: shown }));
  useEffect(() => {
    if (!lineId && firstId) show(firstId);
  }, [lineId, firstId]);

  function moveOn(): void {
    const following = next ?? nodes.find((each) => each.id !== lineId);
    setUrl({ line: following?.id ?? null, decided: lineId ?? null, action: null, ...(!following && { page: null }) });
  }
  const decisions = useDecisions(`bank-lines:${id}`, (decidedId) => {
    if (decidedId === lineId) moveOn();
  });
  useKeyButtons();

  function stepButton(
    label: string,
    shortcut: string,
    to: LineSummary | null | undefined,
    otherPage: string | false,
  ): ReactNode {
    const step = (): void => setUrl(to ? { line: to.id } : otherPage ? { line: null, page: otherPage } : {});
    return (
      <KeyButton shortcut={shortcut} aria-disabled={!to && !otherPage} onClick={step}>
        {label}
      </KeyButton>
    );
  }

  return (
    <div className="matching">
      <Page
        title="Match lines"
        subtitle={unmatchedLines > 0 && `${counted(unmatchedLines, ['line waits', 'lines wait'])}.`}
        parent={[bankAccountPath(id), name]}
        actions={
          nodes.length > 0 && (
            <>
              {stepButton(
                'Previous line',
                'K',
                previous,
                pageInfo.hasPreviousPage && `before.${pageInfo.startCursor ?? ''}`,
              )}
              {stepButton('Next line', 'J', next, pageInfo.hasNextPage && `after.${pageInfo.endCursor ?? ''}`)}
              <Actions
                actions={[
                  {
                    name: 'reexamine',
                    label: 'Look for certain matches',
                    dialog: <ReexamineDialog bankAccountId={id} />,
                  },
                ]}
              />
            </>
          )
        }
      >
        <BankAccountNotices bankAccount={bankAccount} />
        {decided && (!line || line.status === 'UNMATCHED') && <LastDecision lineId={decided} />}
        <div className="matching-columns">
          {lineId && (
            <Loaded query={query}>
              {({ bankLine }) =>
                bankLine?.bankAccount.id === id ? (
                  <LinePanel key={lineId} line={bankLine} decisions={decisions} onMatched={moveOn} />
                ) : (
                  <Empty title="This account has no such line" />
                )
              }
            </Loaded>
          )}
          {unmatchedLines > 0 && <WaitingLines page={page} chosenId={lineId} />}
        </div>
        {!lineId && unmatchedLines === 0 && (
          <Empty title="No line waits">
            Every line is matched or ignored. <Link to={bankAccountPath(id)}>View the account</Link>
          </Empty>
        )}
      </Page>
    </div>
  );
}

/** Sorts as the list does. */
function placeOf({ bookedOn, id }: LineSummary): string {
  return bookedOn + id;
}

import type { ReactNode } from 'react';
import { graphql, MoneyFields, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { BulkDialog } from '../forms/bulk-dialog';
import { FormDialog } from '../forms/form-dialog';
import { Actions } from '../ui/actions';
import { Callout, Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { counted } from '../values/words';
import { Unmatch } from './matching/dialogs/undo';

const Withdraw = graphql(
  `
    mutation WithdrawBankImport($key: String!, $input: WithdrawBankImportInput!) {
      withdrawBankImport(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const MatchedLines = graphql(
  `
    query MatchedLinesOfImport($importId: ID!) {
      bankLines(importId: $importId, status: MATCHED, first: 250) {
        totalCount
        nodes {
          id
          bookedOn
          amount {
            ...Money
          }
        }
      }
    }
  `,
  [MoneyFields],
);

interface BankImportProps {
  id: string;
  fileName: string | null;
  added: number;
  withdrawnAt: string | null;
}

export function BankImportActions({ id, fileName, added, withdrawnAt }: BankImportProps): ReactNode {
  const withdraw = (
    <FormDialog
      id={`withdraw-bank-import:${id}`}
      mutation={Withdraw}
      title="Withdraw this import"
      description={`For a file that went into the wrong account, or was read wrongly. This takes back the ${counted(added, 'line')} that it added, once none is matched. You can then import the file again.`}
      submit="Withdraw"
      success="Import withdrawn"
      isDangerous
      toInput={() => ({ bankImportId: id })}
    />
  );
  const isOffered = !withdrawnAt;
  return (
    <Actions
      label={`Actions for ${fileName ?? 'this import'}`}
      actions={[
        { name: `unmatch-${id}`, label: 'Undo its matches', isOffered, dialog: <UnmatchAllDialog importId={id} /> },
        { name: `withdraw-${id}`, label: 'Withdraw', isOffered, dialog: withdraw },
      ]}
    />
  );
}

function UnmatchAllDialog({ importId }: { importId: string }): ReactNode {
  return (
    <Loaded query={useData(MatchedLines, { importId }, { isRunOnce: true })}>
      {({ bankLines: { nodes, totalCount } }) => (
        <BulkDialog
          id={`unmatch-bank-import:${importId}`}
          mutation={Unmatch}
          title="Undo this import’s matches"
          description={
            totalCount === 0
              ? 'None of its lines is matched.'
              : 'What the matches booked is taken back. What was in the books before stays there.'
          }
          submit={(count) => `Undo ${counted(count, ['match', 'matches'])}`}
          done="undone"
          parts={nodes.map(({ id, bookedOn, amount }) => ({
            id,
            label: `${formatDay(bookedOn)}, ${formatMoney(amount)}`,
            input: () => ({ lineId: id }),
          }))}
        >
          {totalCount > nodes.length && (
            <Callout tone="info">
              These are the last of {totalCount.toLocaleString()}. Do this again for the rest.
            </Callout>
          )}
        </BulkDialog>
      )}
    </Loaded>
  );
}

import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { useSession } from '../../session/session';
import { Actions } from '../../ui/actions';
import { useUrlState } from '../../ui/url-state';
import { NewRuleDialog } from '../rules/rule-dialogs';
import { AccountDialog } from './dialogs/account';
import { InBooksDialog } from './dialogs/in-books';
import { PaidBackDialog } from './dialogs/paid-back';
import { PaymentDialog } from './dialogs/payment';
import { RestoreDialog, UnmatchDialog } from './dialogs/undo';
import { KeyButton } from './keys';
import { isMoneyOut, type Line, type MatchDialogProps, nameOf } from './line';
import type { Decisions } from './use-decisions';

const Ignore = graphql(
  `
    mutation IgnoreBankLine($key: String!, $input: IgnoreBankLineInput!) {
      ignoreBankLine(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function LineActions({ decisions, ...props }: MatchDialogProps & { decisions: Decisions }): ReactNode {
  const { line } = props;
  const { can } = useSession();
  const [, setUrl] = useUrlState();
  if (!can('WRITER')) return null;

  const waits = line.status === 'UNMATCHED' && !line.duplicateOf;
  const isOut = isMoneyOut(line);
  const actions: [name: string, label: string, shortcut: string, isOffered: boolean, dialog: ReactNode][] = [
    ['payment', 'Choose invoices', 'I', waits && !isOut, <PaymentDialog {...props} />],
    ['paid-back', 'Return or refund', 'R', waits && isOut, <PaidBackDialog {...props} />],
    ['account', 'Book to an account', 'A', waits, <AccountDialog {...props} />],
    ['in-books', 'Already in the books', 'B', waits, <InBooksDialog {...props} />],
    ['rule', 'New rule', 'N', waits, <NewRuleDialog initial={ruleFor(line)} of={line.id} />],
    ['unmatch', 'Undo the match', 'U', line.status === 'MATCHED', <UnmatchDialog line={line} />],
    ['restore', 'Bring it back', 'U', line.status === 'IGNORED', <RestoreDialog line={line} />],
  ];
  const ignore = (): void =>
    decisions.decide(Ignore, { lineId: line.id }, { title: `Ignore ${nameOf(line)}`, success: 'Line ignored' });
  return (
    <div className="buttons line-actions">
      {actions.map(
        ([name, label, shortcut, isOffered]) =>
          isOffered && (
            <KeyButton key={name} shortcut={shortcut} onClick={() => setUrl({ action: name, suggestion: null })}>
              {label}
            </KeyButton>
          ),
      )}
      {waits && (
        <KeyButton shortcut="X" aria-disabled={decisions.isUnderWay} onClick={({ detail }) => detail <= 1 && ignore()}>
          Ignore
        </KeyButton>
      )}
      <Actions actions={actions.map(([name, label, , , dialog]) => ({ name, label, dialog, isOffered: false }))} />
    </div>
  );
}

function ruleFor(line: Line): Record<string, string> {
  // Dates and numbers change from one line to the next.
  const words = /\p{L}[\p{L} ]{2,60}/u.exec(line.text)?.[0].trim() ?? '';
  return {
    name: line.counterparty ?? words,
    direction: isMoneyOut(line) ? 'OUT' : 'IN',
    counterparty: line.counterparty ?? '',
    text: line.counterparty ? '' : words,
    bankAccountId: line.bankAccount.id,
  };
}

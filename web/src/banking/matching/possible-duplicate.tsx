import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { useSession } from '../../session/session';
import { Callout } from '../../ui/states';
import { KeyButton } from './keys';
import { type LineProps, type LineSummary, nameOf } from './line';
import type { Decisions } from './use-decisions';

const Resolve = graphql(
  `
    mutation ResolveBankLineDuplicate($key: String!, $input: ResolveBankLineDuplicateInput!) {
      resolveBankLineDuplicate(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function PossibleDuplicate(props: LineProps & { original: LineSummary; decisions: Decisions }): ReactNode {
  const { line, original, decisions } = props;
  const { can } = useSession();
  const answer = (isDuplicate: boolean, success: string): void =>
    decisions.decide(
      Resolve,
      { lineId: line.id, isDuplicate },
      { title: `Decide on ${nameOf(line)}`, success, keepsWaiting: !isDuplicate },
    );
  return (
    <>
      <Callout tone="warning">
        <strong>This may have been imported before.</strong> A file in another format brought a line with the same day
        and amount:
      </Callout>
      <p className="line-text">
        {original.counterparty && <strong>{original.counterparty}</strong>} {original.text}
      </p>
      {can('WRITER') && (
        <div className="buttons">
          <KeyButton shortcut="D" onClick={({ detail }) => detail <= 1 && answer(true, 'Set aside as a duplicate')}>
            It is a duplicate
          </KeyButton>
          <KeyButton shortcut="S" onClick={({ detail }) => detail <= 1 && answer(false, 'Kept as a line of its own')}>
            It is a separate line
          </KeyButton>
        </div>
      )}
    </>
  );
}

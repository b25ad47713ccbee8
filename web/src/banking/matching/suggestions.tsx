import type { ReactNode } from 'react';
import type { Named } from '../../api/graphql';
import { useSession } from '../../session/session';
import { useUrlState } from '../../ui/url-state';
import { formatMoney } from '../../values/money';
import { KeyButton } from './keys';
import { type LineProps, MatchLine, nameOf, type Suggestion } from './line';
import type { Decisions } from './use-decisions';

export function inputOf({ input }: Suggestion): Named<'MatchBankLineInput'> {
  return input as Named<'MatchBankLineInput'>;
}

export function Suggestions({ line, decisions }: LineProps & { decisions: Decisions }): ReactNode {
  const { can } = useSession();
  const [, setUrl] = useUrlState();
  if (line.suggestions.length === 0) return <p className="muted">Nothing in the books looks like this line.</p>;

  function buttonsFor(suggestion: Suggestion, rank: number): ReactNode {
    const words = { title: `Match ${nameOf(line)}`, success: 'Line matched' };
    const isRefund = suggestion.kind === 'REFUND';
    const adjust = (): void => setUrl({ action: isRefund ? 'paid-back' : 'payment', suggestion: String(rank) });
    const accept = (): void => decisions.decide(MatchLine, inputOf(suggestion), words);
    const { remainder } = suggestion;
    return (
      <div className="buttons">
        {(isRefund || inputOf(suggestion).payments) && !remainder && (
          <button type="button" className="button" onClick={adjust}>
            Adjust
          </button>
        )}
        <KeyButton
          shortcut={String(rank)}
          className={rank === 1 ? 'button primary' : 'button'}
          aria-disabled={decisions.isUnderWay}
          // The second half of a double click may land on the next line's button.
          onClick={({ detail }) => detail <= 1 && (remainder ? adjust() : accept())}
        >
          {remainder ? 'Complete' : 'Accept'}
        </KeyButton>
      </div>
    );
  }

  return (
    <ol className="suggestions" aria-label="Suggestions">
      {line.suggestions.map((suggestion, index) => (
        <li key={JSON.stringify(suggestion.input)}>
          <div>
            <strong>{suggestion.summary}</strong>
            <ul className="muted">
              {suggestion.reasons.map(({ text }) => (
                <li key={text}>{text}</li>
              ))}
              {suggestion.remainder && <li>Nothing was found for {formatMoney(suggestion.remainder)}.</li>}
            </ul>
          </div>
          {can('WRITER') && buttonsFor(suggestion, index + 1)}
        </li>
      ))}
    </ol>
  );
}

import type { ReactNode } from 'react';
import { useData } from '../../api/use-data';
import { useUrlState } from '../../ui/url-state';
import { formatMoney } from '../../values/money';
import { KeyButton } from './keys';
import { LineQuery, nameOf } from './line';

/** The line that was just dealt with, and the way back to it. */
export function LastDecision({ lineId }: { lineId: string }): ReactNode {
  const [, setUrl] = useUrlState();
  const line = useData(LineQuery, { id: lineId }).data?.bankLine;
  if (line?.status !== 'MATCHED' && line?.status !== 'IGNORED') return null;
  const isMatched = line.status === 'MATCHED';
  return (
    <div className="last-decision">
      <p>
        {isMatched ? 'Matched' : 'Ignored'}: {nameOf(line)}, {formatMoney(line.amount)}
      </p>
      <KeyButton
        shortcut="U"
        onClick={() => setUrl({ line: lineId, decided: null, action: isMatched ? 'unmatch' : 'restore' })}
      >
        Undo
      </KeyButton>
    </div>
  );
}

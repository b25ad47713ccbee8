import { type ReactNode, useEffect, useRef } from 'react';
import { Facts } from '../../ui/facts';
import { Badge, Callout } from '../../ui/states';
import { Table } from '../../ui/table';
import { formatDay } from '../../values/dates';
import { formatMoney } from '../../values/money';
import { LineBadge } from '../line-badge';
import type { LineProps, MatchDialogProps } from './line';
import { LineActions } from './line-actions';
import { MatchDetails } from './match-details';
import { PossibleDuplicate } from './possible-duplicate';
import { Suggestions } from './suggestions';
import type { Decisions } from './use-decisions';

const ITEMS_SHOWN = 200;

export function LinePanel({ line, decisions, onMatched }: MatchDialogProps & { decisions: Decisions }): ReactNode {
  const { refusal, doubt } = decisions;
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!document.querySelector('[role=dialog]')) panel.current?.focus();
  }, []);

  return (
    <section ref={panel} className="section card line-panel" tabIndex={-1} aria-label="Line">
      <header>
        <h2>
          {formatMoney(line.amount)} <span className="muted">{formatDay(line.bookedOn)}</span>
        </h2>
        <div className="buttons">
          {line.isReturn && <Badge tone="info">Return</Badge>}
          <LineBadge {...line} />
        </div>
      </header>
      <LineFacts line={line} />
      {refusal?.lineId === line.id && <Callout tone="bad">{refusal.message}</Callout>}
      {doubt && (
        <Callout tone="warning">
          <strong>Checking whether this went through.</strong> {doubt} It cannot take effect twice.
        </Callout>
      )}
      {line.status !== 'UNMATCHED' ? (
        <MatchDetails line={line} />
      ) : line.duplicateOf ? (
        <PossibleDuplicate line={line} original={line.duplicateOf} decisions={decisions} />
      ) : (
        <Suggestions line={line} decisions={decisions} />
      )}
      <LineActions line={line} decisions={decisions} onMatched={onMatched} />
    </section>
  );
}

function LineFacts({ line }: LineProps): ReactNode {
  const { instructed, charges, items } = line;
  return (
    <>
      <p className="line-text">
        {line.counterparty && <strong>{line.counterparty}</strong>} {line.text}
      </p>
      <Facts
        facts={[
          ['Their account', line.counterpartyAccount],
          ['Payer’s reference', line.endToEndId],
          ['Bank’s reference', line.bankReference],
          ['Sent as', instructed && formatMoney(instructed)],
          ['Bank’s fees', charges && formatMoney(charges)],
        ]}
      />
      {items.length > 0 && (
        <Table
          label="Payments of the batch"
          rows={items.slice(0, ITEMS_SHOWN)}
          columns={[
            { header: 'Name', kind: 'text', cell: ({ counterparty }) => counterparty },
            { header: 'Text', kind: 'text', cell: ({ text }) => text },
            { header: 'Amount', kind: 'number', cell: ({ amount }) => formatMoney(amount) },
          ]}
        />
      )}
      {items.length > ITEMS_SHOWN && (
        <p className="muted">
          These are the first {ITEMS_SHOWN} of {items.length.toLocaleString()}.
        </p>
      )}
    </>
  );
}

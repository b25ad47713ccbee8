import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'react-router';
import type { PageInfo } from '../../api/all-pages';
import { Pager } from '../../ui/pager';
import { changedSearch } from '../../ui/url-state';
import { formatDay } from '../../values/dates';
import { formatMoney } from '../../values/money';
import { isMoneyOut, type LineSummary, nameOf } from './line';

export interface WaitingPage {
  nodes: LineSummary[];
  pageInfo: PageInfo;
}

export function WaitingLines({ page, chosenId }: { page: WaitingPage; chosenId?: string }): ReactNode {
  const { search } = useLocation();
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    // `scrollIntoView` would move the page too, and on a phone away from the line.
    const chosen = list.current?.querySelector<HTMLElement>('[aria-current]');
    if (chosen) list.current?.scrollTo({ top: chosen.offsetTop - list.current.clientHeight / 2 });
  }, [chosenId]);

  return (
    <nav className="waiting-lines" aria-label="Waiting lines">
      <ol ref={list}>
        {page.nodes.map((line) => (
          <li key={line.id}>
            <Link
              replace
              to={{ search: changedSearch(search, { line: line.id, action: null }) }}
              aria-current={line.id === chosenId || undefined}
            >
              <strong>{nameOf(line)}</strong>
              <span className={isMoneyOut(line) ? undefined : 'good'}>{formatMoney(line.amount)}</span>
              <span className="muted">{line.counterparty && line.text.slice(0, 100)}</span>
              <span className="muted">{formatDay(line.bookedOn)}</span>
            </Link>
          </li>
        ))}
      </ol>
      <Pager label="Waiting lines" pageInfo={page.pageInfo} />
    </nav>
  );
}

import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { PageInfo } from '../api/all-pages';
import { changedSearch, useUrlState } from './url-state';

const PAGE_SIZE = 25;

/** The variables for the page that the URL names. A view with several lists gives each a parameter of its own. */
export function usePage(parameter = 'after', first = PAGE_SIZE): { first: number; after: string | null } {
  const [url] = useUrlState();
  return { first, after: url[parameter] ?? null };
}

interface PagerProps {
  pageInfo: PageInfo;
  parameter?: string;
}

/** Cursors only lead forward, so the way back is kept in the browser's history entry. */
export function Pager({ pageInfo, parameter = 'after' }: PagerProps): ReactNode {
  const location = useLocation();
  const navigate = useNavigate();
  const { after } = usePage(parameter);
  const trails = (location.state ?? {}) as Partial<Record<string, string[]>>;
  const trail = after ? (trails[parameter] ?? []) : [];
  if (!after && !pageInfo.hasNextPage) return null;

  function go(cursors: string[]): void {
    const search = changedSearch(location.search, { [parameter]: cursors.at(-1) ?? null });
    void navigate({ search }, { state: { ...trails, [parameter]: cursors } });
  }

  return (
    <div className="buttons pager">
      <button type="button" className="button" disabled={!after} onClick={() => go(trail.slice(0, -1))}>
        {after && trail.length === 0 ? 'First page' : 'Previous'}
      </button>
      <button
        type="button"
        className="button"
        disabled={!pageInfo.hasNextPage}
        onClick={() => pageInfo.endCursor !== after && go([...trail, pageInfo.endCursor ?? ''])}
      >
        Next
      </button>
    </div>
  );
}

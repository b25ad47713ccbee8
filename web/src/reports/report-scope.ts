import { useSession } from '../session/session';
import { ALL_CURRENCIES } from '../ui/currency-filter';
import { isBadDate } from '../ui/filters';
import { changedSearch, useUrlState } from '../ui/url-state';
import { startOfMonth } from '../values/dates';
import { useConsolidation } from './consolidation';

/** Where a period begins if nobody says. */
export function usualStart(through: string): string {
  return startOfMonth(through, 5);
}

/** The chosen dates and the currency, as the query of a link to another report, or to a statement, which has one currency. */
export function useScopeSearch(target: 'report' | 'statement'): string {
  const { currency, consolidated } = useConsolidation();
  const all = target === 'report' ? ALL_CURRENCIES : null;
  const { today } = useSession();
  const [url] = useUrlState();
  const [from, through] = [url.from, url.through].map((day) => (isBadDate(day) ? undefined : day));
  // A report of one day has no field for the start, which may therefore lie after it.
  const startsLate = through && (from ?? usualStart(today)) > through;
  return changedSearch('', {
    currency: consolidated ? all : currency,
    from: startsLate ? usualStart(through) : (from ?? null),
    through: through ?? null,
  });
}

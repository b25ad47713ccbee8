import { SlidersHorizontal } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { DownloadButton } from './download-button';
import type { List, PlacedFilter } from './list';
import { SortSelect } from './order';
import { Empty } from './states';
import { useIsPhone } from './use-is-phone';

/** A list's filters, above `children`, which show its rows. */
export function Filtered({ list, children }: { list: List; children: ReactNode }): ReactNode {
  const inUse = list.filters.filter(({ place, text }) => place === 'panel' && text).length;
  // On a phone, the open panel would push the rows off the screen.
  const isPhone = useIsPhone();
  const [isOpen, setIsOpen] = useState(list.hasProblem || (inUse > 0 && !isPhone));
  const isSortable = Object.keys(list.order.sortings).length > 0;
  const panel = isSortable ? 'Filter and sort' : 'Filter';

  function controlsAt(wanted: PlacedFilter['place']): ReactNode {
    return list.filters.map(
      ({ name, place, parameter, control }) => place === wanted && <Fragment key={name}>{control(parameter)}</Fragment>,
    );
  }

  return (
    <>
      <div className="list-controls">
        <div className="filters">
          {controlsAt('choices')}
          <div className="finders">
            {controlsAt('search')}
            <button type="button" className="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
              <SlidersHorizontal /> <span className="wording">{panel}</span>{' '}
              {inUse > 0 && <span className="tally">{inUse}</span>}
            </button>
          </div>
          {list.isFiltered && (
            <button type="button" className="link" onClick={list.clear}>
              Clear filters
            </button>
          )}
        </div>
        {isOpen && (
          <div className="filter-panel" role="group" aria-label={panel}>
            {controlsAt('panel')}
            {isSortable && <SortSelect order={list.order} />}
          </div>
        )}
      </div>
      {list.hasProblem ? <Empty title="Correct the filter to see this" /> : children}
    </>
  );
}

interface ExportButtonProps {
  name: string;
  list: List;
  /** For a second file from one list, or a list that is narrowed from the start. */
  label?: string;
  /** For a file that does not take its list's filters and order under the API's names. */
  parameters?: Partial<Record<string, string | null>>;
}

/** Saves every page of a list from `/exports/<name>.csv`, filtered and sorted as it is on screen. */
export function ExportButton({ name, list, label, parameters }: ExportButtonProps): ReactNode {
  if (list.hasProblem) return null;
  const { key, direction } = list.order.current;
  const given: Record<string, unknown> = parameters ?? { ...list.wanted, orderBy: key, direction };
  const values = Object.entries(given).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(values.map(([parameter, value]) => [parameter, String(value)]));
  return (
    <DownloadButton
      source={`/exports/${name}.csv?${query.toString()}`}
      fileName={`${name}.csv`}
      label={label ?? (Object.keys(list.wanted).length > 0 ? 'Export matches' : 'Export all')}
    />
  );
}

/** What a list without rows shows: that its filters leave none, or else `children`, which say how to begin. */
export function NoRows({ list, plural, children }: { list: List; plural: string; children?: ReactNode }): ReactNode {
  if (list.isFiltered) return <Empty title={`No ${plural} match`}>Try another search or filter.</Empty>;
  return <Empty title={`No ${plural} yet`}>{children}</Empty>;
}

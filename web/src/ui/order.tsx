import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { FilterSelect } from './filter-controls';
import { useUrlState } from './url-state';

export interface OrderBy<Key extends string = string> {
  key: Key;
  direction: 'ASC' | 'DESC';
}

/** A key that a list can be sorted by. Its kind decides which way comes first, and the words for each. */
export type Sorting = readonly [label: string, kind: keyof typeof WAYS];

export interface Order<Key extends string = string> {
  sortings: Readonly<Partial<Record<Key, Sorting>>>;
  current: OrderBy<Key>;
  /** Without an order, it goes back to the list's usual one. */
  sort: (order?: OrderBy) => void;
}

const WAYS = {
  text: { ASC: 'A to Z', DESC: 'Z to A' },
  number: { DESC: 'highest first', ASC: 'lowest first' },
  past: { DESC: 'newest first', ASC: 'oldest first' },
  future: { ASC: 'earliest first', DESC: 'latest first' },
};

/** The order that the URL names, as `sort=total` or `sort=-total`. */
export function useOrder<Key extends string>(sortings: Order<Key>['sortings'], usual: OrderBy<Key>): Order<Key> {
  const [url, setUrl] = useUrlState();
  return {
    sortings,
    current: choicesOf(sortings).find((choice) => textOf(choice) === url.sort) ?? usual,
    // A cursor belongs to one order.
    sort: (order = usual) => setUrl({ sort: textOf(order) === textOf(usual) ? null : textOf(order), page: null }),
  };
}

export function ariaSort({ current }: Order, key: string): 'ascending' | 'descending' | undefined {
  if (current.key !== key) return undefined;
  return current.direction === 'ASC' ? 'ascending' : 'descending';
}

/** A column's header. It sorts one way, then the other, and then restores the usual order. */
export function SortButton({ order, by, children }: { order: Order; by: string; children: ReactNode }): ReactNode {
  const { sortings, current, sort } = order;
  const ways = choicesOf(sortings).filter(({ key }) => key === by);
  const position = ways.findIndex((way) => textOf(way) === textOf(current));
  const Icon = position < 0 ? ChevronsUpDown : current.direction === 'ASC' ? ArrowUp : ArrowDown;
  return (
    <button type="button" className="sort" onClick={() => sort(ways[position + 1])}>
      {children} <Icon />
    </button>
  );
}

/** Reaches the orders that have no column, as most do on a phone. */
export function SortSelect({ order: { sortings, current, sort } }: { order: Order }): ReactNode {
  const choices = choicesOf(sortings);
  return (
    <FilterSelect
      label="Sort by"
      className="sort-by"
      value={textOf(current)}
      onChange={({ target }) => sort(choices[target.selectedIndex])}
    >
      {choices.map((choice) => (
        <option key={textOf(choice)} value={textOf(choice)}>
          {describe(sortings[choice.key], choice)}
        </option>
      ))}
    </FilterSelect>
  );
}

function choicesOf<Key extends string>(sortings: Order<Key>['sortings']): OrderBy<Key>[] {
  return (Object.entries(sortings) as [Key, Sorting][]).flatMap(([key, [, kind]]) =>
    (Object.keys(WAYS[kind]) as OrderBy['direction'][]).map((direction) => ({ key, direction })),
  );
}

function describe(sorting: Sorting | undefined, { direction }: OrderBy): string | undefined {
  return sorting && `${sorting[0]}, ${WAYS[sorting[1]][direction]}`;
}

function textOf({ key, direction }: OrderBy): string {
  return (direction === 'DESC' ? '-' : '') + key.toLowerCase();
}

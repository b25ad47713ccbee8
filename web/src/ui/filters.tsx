import { Search } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import type { Options } from '../forms/fields';
import { useUrlState } from './url-state';
import { useDebounced } from './use-debounced';

/** A filter in the URL. Changing it leads back to the first page, since a cursor belongs to one list. */
export function useFilter(name: string, fallback = ''): [string, (value: string) => void] {
  const [url, setUrl] = useUrlState();
  return [url[name] ?? fallback, (value) => setUrl({ [name]: value, after: null })];
}

export function SearchFilter({ label }: { label: string }): ReactNode {
  const [text, setText] = useFilter('search');
  return (
    <label className="search">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </label>
  );
}

interface FilterProps {
  name: string;
  label: string;
  fallback?: string;
}

export function DateFilter({ name, label, fallback }: FilterProps): ReactNode {
  const [day, setDay] = useFilter(name, fallback);
  // On its way to 2026, a year that is being typed is empty, then 0002, 0020 and 0202.
  const [unfinished, setUnfinished] = useState<string>();

  function onChange({ target: { value, validity } }: ChangeEvent<HTMLInputElement>): void {
    const isFinished = !validity.badInput && !value.startsWith('0');
    setUnfinished(isFinished ? undefined : value);
    if (isFinished) setDay(value);
  }

  return (
    <label className="filter">
      {label}
      <input
        type="date"
        max="9999-12-31"
        value={unfinished ?? day}
        onChange={onChange}
        onBlur={() => setUnfinished(undefined)}
      />
    </label>
  );
}

export function ChoiceFilter({ name, label, fallback, options }: FilterProps & { options: Options }): ReactNode {
  const [chosen, choose] = useFilter(name, fallback);
  return (
    <div className="choices" role="group" aria-label={label}>
      {options.map(([value, text]) => (
        <button key={value} type="button" aria-pressed={value === chosen} onClick={() => choose(value)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** What `SearchFilter` holds, once typing has paused. */
export function useSearch(): string | undefined {
  const [text] = useFilter('search');
  return useDebounced(text.trim()) || undefined;
}

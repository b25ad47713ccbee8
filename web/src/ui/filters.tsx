import { Search } from 'lucide-react';
import type { ReactNode, SyntheticEvent } from 'react';
import type { Options } from '../forms/fields';
import { dateProblem } from '../values/dates';
import { FilterInput, FilterSelect } from './filter-controls';
import { Empty } from './states';
import { useUrlState } from './url-state';

/** A changed filter makes another list. The old one's cursor is no use in it, and its ticked rows may be out of sight. */
export const FIRST_PAGE = { page: null, selected: null };

/** A filter in the URL. */
export function useFilter(name: string, fallback = ''): [string, (value: string) => void] {
  const [url, setUrl] = useUrlState();
  return [url[name] ?? fallback, (value) => setUrl({ [name]: value, ...FIRST_PAGE })];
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

/** What the URL holds while a date field's text is no date, since the field does not give that text away. */
const NO_DATE = 'invalid';

/** Passes on whatever is typed, so that a view cannot stay on an earlier date. */
export function DateFilter({ name, label, fallback }: FilterProps): ReactNode {
  const [day, setDay] = useFilter(name, fallback);

  function read({ currentTarget: { value, validity } }: SyntheticEvent<HTMLInputElement>): void {
    const typed = validity.badInput ? NO_DATE : value;
    if (typed !== day) setDay(typed);
  }

  return (
    <FilterInput
      label={label}
      type="date"
      max="9999-12-31"
      value={day === NO_DATE ? '' : day}
      problem={day ? dateProblem(day) : undefined}
      onChange={read}
      // There is no change event between an empty field and one that holds no date.
      onKeyUp={read}
    />
  );
}

export function isBadDate(day: string | undefined): boolean {
  return Boolean(day && dateProblem(day));
}

/** What a view shows in place of its figures while a filter holds a bad date. */
export const NO_FIGURES = <Empty title="Correct the date to see this" />;

export function SelectFilter({ name, label, children }: FilterProps & { children: ReactNode }): ReactNode {
  const [chosen, choose] = useFilter(name);
  return (
    <FilterSelect label={label} value={chosen} onChange={({ target }) => choose(target.value)}>
      {children}
    </FilterSelect>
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

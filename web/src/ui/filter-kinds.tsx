import type { ReactNode } from 'react';
import { CURRENCIES } from '../../../src/platform/values/currency';
import { useSession } from '../session/session';
import { dateProblem } from '../values/dates';
import { type Metadata, readMetadata } from '../values/metadata';
import { readNumber } from '../values/typed-number';
import { FilterInput } from './filter-controls';
import { ChoiceFilter, DateFilter, SearchFilter, SelectFilter, useFilter } from './filters';

/** One way to narrow a list: its control, and how its text in the URL becomes a value for the API. */
export interface Filter<Value> {
  /** Its name in the URL. Left out: the API's name for it. */
  parameter?: string;
  /** `choices` and `search` are always shown, and `panel` on request. */
  place: 'choices' | 'search' | 'panel';
  /** It is applied once typing has paused. */
  isTyped?: boolean;
  control: (parameter: string) => ReactNode;
  /** Undefined: it narrows nothing. */
  read: (text: string) => Value | undefined;
  problem?: (text: string) => string | undefined;
}

export function searchFilter(label: string): Filter<string> {
  return {
    place: 'search',
    isTyped: true,
    control: () => <SearchFilter label={label} />,
    read: (text) => text.trim() || undefined,
  };
}

/** A row of buttons. The one whose text is empty is chosen at first. */
export function choiceFilter<Value>(
  label: string,
  choices: readonly (readonly [text: string, label: string, value?: Value])[],
): Filter<Value> {
  const options = choices.map(([text, name]) => [text, name] as const);
  return {
    parameter: label.toLowerCase(),
    place: 'choices',
    control: (name) => <ChoiceFilter name={name} label={label} options={options} />,
    read: (wanted) => choices.find(([text]) => text === wanted)?.[2],
  };
}

export function dayFilter(label: string, parameter?: string): Filter<string> {
  return {
    parameter,
    place: 'panel',
    control: (name) => <DateFilter name={name} label={label} />,
    read: (text) => text || undefined,
    problem: dateProblem,
  };
}

export function amountFilter(label: string): Filter<string> {
  return {
    place: 'panel',
    isTyped: true,
    control: (name) => <TypedInput name={name} label={label} inputMode="decimal" problemOf={amountProblem} />,
    read(text) {
      const reading = readNumber(text);
      return reading.kind === 'number' ? reading.value : undefined;
    },
    problem: amountProblem,
  };
}

/** For an id or a code, which must match whole. */
export function exactFilter(label: string, parameter?: string): Filter<string> {
  return {
    parameter,
    place: 'panel',
    isTyped: true,
    control: (name) => <TypedInput name={name} label={label} />,
    read: (text) => text.trim() || undefined,
  };
}

export const METADATA_FILTER: Filter<Metadata> = {
  place: 'panel',
  isTyped: true,
  control: (name) => <TypedInput name={name} label="Metadata" placeholder="name: value" problemOf={metadataProblem} />,
  read: (text) => (text.trim() ? readMetadata(text) : undefined),
  problem: metadataProblem,
};

export const CURRENCY_FILTER: Filter<string> = {
  place: 'panel',
  control: (name) => <CurrencySelect name={name} />,
  read: (text) => CURRENCIES.find((code) => code === text),
};

function metadataProblem(text: string): string | undefined {
  return readMetadata(text) ? undefined : 'Write a name, a colon and a value.';
}

function amountProblem(text: string): string | undefined {
  const reading = readNumber(text);
  if (!text.trim() || reading.kind === 'number') return undefined;
  if (reading.kind === 'unreadable') return reading.reason;
  return `This can be read in two ways. Write ${reading.asThousands} or ${reading.asFraction}0.`;
}

interface TypedInputProps {
  name: string;
  label: string;
  placeholder?: string;
  inputMode?: 'decimal';
  problemOf?: (text: string) => string | undefined;
}

function TypedInput({ name, label, problemOf, ...input }: TypedInputProps): ReactNode {
  const [text, setText] = useFilter(name);

  return (
    <FilterInput
      label={label}
      {...input}
      autoComplete="off"
      autoCapitalize="none"
      value={text}
      problem={problemOf?.(text)}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

function CurrencySelect({ name }: { name: string }): ReactNode {
  const { currencies } = useSession();
  const [chosen] = useFilter(name);
  return (
    <SelectFilter name={name} label="Currency">
      {[...new Set(['', ...currencies, chosen])].map((code) => (
        <option key={code} value={code}>
          {code || 'Any'}
        </option>
      ))}
    </SelectFilter>
  );
}

import type { ReactNode } from 'react';
import { graphql } from '../api/graphql';
import { FIRST_PAGE, SearchFilter, SelectFilter } from '../ui/filters';
import { useUrlState } from '../ui/url-state';
import { inWords } from '../values/words';
import { nameOfActor } from './logged-events';
import type { ResultOf } from 'gql.tada';

export const FilterChoices = graphql(`
  query FilterChoices {
    eventTypes
    actors: lastEventOfEachActor {
      actor
      actorName
    }
  }
`);

export type Choices = ResultOf<typeof FilterChoices>;

/** A kind is one type, such as `invoice.paid`, or all that begin alike, such as `invoice`. */
export function typesOfKind(kind: string, eventTypes: string[]): string[] {
  return eventTypes.filter((type) => `${type}.`.startsWith(`${kind}.`));
}

export function LogFilters({ eventTypes, actors }: Choices): ReactNode {
  const [{ who, kind, search }, setUrl] = useUrlState();
  const named = actors.map((each) => ({ id: each.actor ?? '', name: nameOfActor(each) }));
  const families = [...new Set(eventTypes.map((type) => type.replace(/\..*/, '')))].sort();
  return (
    <div className="filters log-filters">
      <SelectFilter name="who" label="Who">
        <option value="">Anyone</option>
        {who && !named.some(({ id }) => id === who) && <option>{who}</option>}
        {named
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
              {named.some((other) => other.name === name && other.id !== id) && ` (${id})`}
            </option>
          ))}
      </SelectFilter>
      <SelectFilter name="kind" label="Kind">
        <option value="">Any</option>
        {families.map((family) => (
          <optgroup key={family} label={inWords(family)}>
            <option value={family}>{inWords(family)}: all events</option>
            {typesOfKind(family, eventTypes).map((type) => (
              <option key={type} value={type}>
                {inWords(type)}
              </option>
            ))}
          </optgroup>
        ))}
      </SelectFilter>
      <SearchFilter label="Invoice number, or any record’s ID" />
      {(who ?? kind ?? search) && (
        <button
          type="button"
          className="link"
          onClick={() => setUrl({ who: null, kind: null, search: null, ...FIRST_PAGE })}
        >
          Clear filters
        </button>
      )}
    </div>
  );
}

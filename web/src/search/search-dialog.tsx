import { useCombobox } from 'downshift';
import { type ReactNode, useEffect, useState } from 'react';
import { useNavigate } from 'react-router';
import { useData } from '../api/use-data';
import { CloseButton, Dialog } from '../ui/dialog';
import { Callout } from '../ui/states';
import { useDebounced } from '../ui/use-debounced';
import { groupsOf, type Result, SearchQuery } from './results';

const MAX_SEARCH_LENGTH = 255;

export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [text, setText] = useState('');
  const search = useDebounced(text.trim());
  const { data, error, isPlaceholderData } = useData(SearchQuery, search ? { search } : null, { keepPrevious: true });
  const groups = data && search && text.trim() ? groupsOf(data, search) : [];
  const results = groups.flatMap((group) => group.results);
  const isSearching = text.trim() !== '' && !error && (search !== text.trim() || !data || isPlaceholderData);

  function open({ path }: Result): void {
    onClose();
    void navigate(path);
  }

  // Enter can come before the results do, and must not open one of an earlier search.
  const [wantsFirst, setWantsFirst] = useState(false);
  useEffect(() => {
    if (wantsFirst && !isSearching && results[0]) open(results[0]);
  });

  const { highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox<Result>({
    items: results,
    isOpen: results.length > 0,
    inputValue: text,
    selectedItem: null,
    defaultHighlightedIndex: 0,
    itemToString: (result) => result?.title ?? '',
    // To tab away is not to choose.
    onSelectedItemChange: ({ type, selectedItem }) => {
      if (selectedItem && type !== useCombobox.stateChangeTypes.InputBlur) open(selectedItem);
    },
  });

  return (
    <Dialog title="Search" description="Find a customer, an invoice, a payment or an account." onClose={onClose}>
      <div className="search-box">
        <input
          {...getInputProps({
            'aria-label': 'Search for',
            'aria-labelledby': undefined,
            placeholder: 'Name, number, reference or description',
            maxLength: MAX_SEARCH_LENGTH,
            enterKeyHint: 'go',
            spellCheck: false,
            onChange: ({ currentTarget }) => {
              setText(currentTarget.value);
              setWantsFirst(false);
            },
            onKeyDown: (event) => {
              if (event.nativeEvent.isComposing) return;
              if (event.key === 'Escape') onClose();
              if (event.key !== 'Enter' || !isSearching) return;
              Object.assign(event, { preventDownshiftDefault: true });
              setWantsFirst(true);
            },
          })}
        />
        <CloseButton onClose={onClose} />
      </div>
      <div
        className="search-results"
        aria-busy={isSearching}
        {...getMenuProps({ 'aria-label': 'Matches', 'aria-labelledby': undefined })}
      >
        {groups.map(({ label, results: ofGroup }) => (
          <div key={label} role="group" aria-label={label}>
            <p aria-hidden>{label}</p>
            {ofGroup.map((result) => {
              const index = results.indexOf(result);
              return (
                <div
                  key={result.path}
                  data-highlighted={index === highlightedIndex || undefined}
                  {...getItemProps({ item: result, index })}
                >
                  <span>
                    <strong>{result.title}</strong> <span className="muted">{result.detail}</span>
                  </span>
                  <span>{result.aside}</span>
                </div>
              );
            })}
          </div>
        ))}
      </div>
      {error && <Callout tone="bad">The search failed. {error.message}</Callout>}
      <p role="status" className={results.length > 0 ? 'unseen' : 'search-status muted'}>
        {text.trim() && !error && (isSearching ? 'Searching…' : describeCount(results.length))}
      </p>
    </Dialog>
  );
}

function describeCount(count: number): string {
  if (count === 0) return 'Nothing matches.';
  return count === 1 ? '1 result.' : `${count} results.`;
}

import { useLocation, useNavigate } from 'react-router';

type Changes = Record<string, string | null>;

/** A view's filters, page and open dialog, which live in its URL. An empty value removes the parameter. */
export function useUrlState(): [Partial<Record<string, string>>, (changes: Changes) => void] {
  const location = useLocation();
  const navigate = useNavigate();
  return [
    Object.fromEntries(new URLSearchParams(location.search)),
    (changes) => {
      const search = changedSearch(window.location.search, changes);
      void navigate({ search }, { replace: true, state: location.state as unknown });
    },
  ];
}

export function changedSearch(search: string, changes: Changes): string {
  const parameters = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) parameters.set(name, value);
    else parameters.delete(name);
  }
  return parameters.toString();
}

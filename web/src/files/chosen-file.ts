// The file that a page is about to import, and what the user has said about it. They live in the URL, so a reload keeps them.
import type { Named } from '../api/graphql';
import { useUrlState } from '../ui/url-state';

export type Layout = NonNullable<Named<'SheetLayoutInput'>>;

export interface ChosenFile {
  name: string;
  /** For the preview and the import alike. */
  input: { uploadId: string; encoding?: string; layout?: Layout };
}

export interface FileChoice {
  file: ChosenFile | undefined;
  choose: (upload: { id: string; name: string } | undefined) => void;
  setEncoding: (encoding: string) => void;
  /** Adds to the corrections made so far. */
  correct: (changes: Layout) => void;
  dropCorrections: () => void;
}

export function useChosenFile(): FileChoice {
  const [{ upload: uploadId, file: name = 'File', encoding, layout: stored }, setUrl] = useUrlState();
  const layout = parsed(stored);
  return {
    file: uploadId ? { name, input: { uploadId, encoding, layout } } : undefined,
    choose: (upload) =>
      setUrl({ upload: upload?.id ?? null, file: upload?.name ?? null, encoding: null, layout: null }),
    setEncoding: (chosen) => setUrl({ encoding: chosen }),
    correct: (changes) => setUrl({ layout: JSON.stringify(corrected(layout ?? {}, changes)) }),
    dropCorrections: () => setUrl({ encoding: null, layout: null }),
  };
}

function corrected(layout: Layout, changes: Layout): Layout {
  // Another separator makes other columns.
  if (changes.separator) return { separator: changes.separator };
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== null));
  const kept = layout.columns?.filter(({ number }) => !changes.columns?.some((column) => column.number === number));
  const columns = [...(kept ?? []), ...(changes.columns ?? [])];
  return { ...layout, ...given, columns: columns.length > 0 ? columns : undefined };
}

function parsed(text: string | undefined): Layout | undefined {
  try {
    return text ? (JSON.parse(text) as Layout) : undefined;
  } catch {
    return undefined;
  }
}

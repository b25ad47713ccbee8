import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { fetchFile } from '../api/request';
import { saveFile } from '../files/save-file';
import { useSession } from '../session/session';
import { Spinner } from './states';

interface DownloadButtonProps {
  label: string;
  fileName: string;
  /** A path on the server, or a function that makes the file. */
  source: string | (() => Promise<Blob>);
}

/** A link cannot carry the API key, so the file is fetched and then handed to the browser. */
export function DownloadButton({ label, fileName, source }: DownloadButtonProps): ReactNode {
  const { credentials } = useSession();
  const download = useMutation({
    async mutationFn() {
      saveFile(await (typeof source === 'string' ? fetchFile(credentials, localized(source)) : source()), fileName);
    },
  });
  return (
    <>
      {download.error && (
        <span className="field-problem" role="alert">
          {download.error.message}
        </span>
      )}
      <button type="button" className="button" disabled={download.isPending} onClick={() => download.mutate()}>
        {download.isPending ? <Spinner /> : <Download />} {label}
      </button>
    </>
  );
}

/** Whoever saves a CSV file from here opens it in a spreadsheet. */
function localized(path: string): string {
  const url = new URL(path, location.origin);
  if (/\.(csv|zip)$/.test(url.pathname)) url.searchParams.set('spreadsheet', navigator.language);
  return url.pathname + url.search;
}

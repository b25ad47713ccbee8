import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { fetchFile } from '../../api/request';
import type { PartOutcome } from '../../commands/parts';
import { useSession } from '../../session/session';
import { useCloseDialog } from '../../ui/actions';
import { Dialog } from '../../ui/dialog';
import { saveFile } from '../../files/save-file';
import { Outcomes } from '../../ui/outcomes';
import { archivePdfs, MAX_ARCHIVE_MEGABYTES } from './pdf-archive';
import { identify, type SelectedProps } from './selected-invoices';

/** Starts at once, since it changes nothing. Closing it stops it. */
export function DownloadSelected({ invoices }: SelectedProps): ReactNode {
  const { credentials, today } = useSession();
  const close = useCloseDialog();
  const [fetched, setFetched] = useState(0);
  const [outcomes, setOutcomes] = useState<PartOutcome[]>();

  const download = useEffectEvent(async (signal: AbortSignal) => {
    const fetchPdf = (id: string): Promise<Blob> => {
      setFetched(invoices.findIndex((invoice) => invoice.id === id));
      return fetchFile(credentials, `/documents/${id}.pdf`);
    };
    const { zip, missing } = await archivePdfs(invoices, fetchPdf, signal);
    if (signal.aborted) return;
    if (zip) saveFile(zip, `invoices-${today}.zip`);
    setOutcomes(
      invoices.map((invoice) => {
        const reason = missing.get(invoice.id);
        return { ...identify(invoice), outcome: reason ? 'skipped' : 'done', reason };
      }),
    );
  });
  useEffect(() => {
    const running = new AbortController();
    void download(running.signal);
    return () => running.abort();
  }, []);

  const description = `Their PDFs are saved as one ZIP file of at most ${MAX_ARCHIVE_MEGABYTES} MB.`;
  return (
    <Dialog title="Download invoices" description={description} onClose={close}>
      {outcomes ? (
        <Outcomes parts={outcomes} done="saved" onClose={close} />
      ) : (
        <div className="submit">
          <progress aria-label="PDFs fetched" value={fetched} max={invoices.length} />
          <div className="buttons">
            <button type="button" className="button" onClick={close}>
              Stop
            </button>
          </div>
        </div>
      )}
    </Dialog>
  );
}

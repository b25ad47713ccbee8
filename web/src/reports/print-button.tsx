import { useMutation } from '@tanstack/react-query';
import { Printer } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { createPortal } from 'react-dom';
import { useSession } from '../session/session';
import { Spinner } from '../ui/states';
import { joined, type Sheet } from './sheet';
import { SheetTable } from './sheet-table';

const MAX_COLUMNS_UPRIGHT = 7;

interface PrintButtonProps {
  name: string;
  /** The report's days and currency. */
  subtitle: string;
  fetchPages: () => Promise<Sheet[]>;
}

/** Prints all pages of a report under the firm's name, and nothing else of the dashboard. */
export function PrintButton({ name, subtitle, fetchPages }: PrintButtonProps): ReactNode {
  const { tenant } = useSession();
  const { data, error, isPending, mutate, reset } = useMutation({ mutationFn: async () => joined(await fetchPages()) });

  useEffect(() => {
    if (!data) return;
    addEventListener('afterprint', reset);
    print();
    return () => removeEventListener('afterprint', reset);
  }, [data, reset]);

  return (
    <>
      {error && (
        <span className="field-problem" role="alert">
          {error.message}
        </span>
      )}
      <button type="button" className="button" disabled={isPending} onClick={() => mutate()}>
        {isPending ? <Spinner /> : <Printer />} Print
      </button>
      {data &&
        createPortal(
          <article className="printout" data-wide={data.headers.length > MAX_COLUMNS_UPRIGHT}>
            <p>{tenant.name}</p>
            <h1>{name}</h1>
            <p>{subtitle}</p>
            <SheetTable name={name} sheet={data} empty={<p>Nothing to report for these dates.</p>} />
          </article>,
          document.body,
        )}
    </>
  );
}

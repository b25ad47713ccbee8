import type { UseQueryResult } from '@tanstack/react-query';
import { Inbox, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { CursorError } from '../api/request';
import { FirstPageButton } from './pager';

export type Tone = 'neutral' | 'info' | 'good' | 'warning' | 'bad';

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** What to offer in place of trying again, for an error that it knows. */
  remedyFor?: (error: Error) => ReactNode;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or that it is loading or has failed. A failed refresh leaves the data, and any form in it. */
export function Loaded<Data>({ query, remedyFor, children }: LoadedProps<Data>): ReactNode {
  const { data, error, refetch, isPlaceholderData } = query;
  return (
    <>
      {error && (
        <Callout tone="bad">
          <strong>{data ? 'This may be out of date.' : 'This could not be loaded.'}</strong> {error.message}{' '}
          {error instanceof CursorError ? (
            <FirstPageButton />
          ) : (
            (remedyFor?.(error) ?? (
              <button type="button" className="link" onClick={() => void refetch()}>
                Try again
              </button>
            ))
          )}
        </Callout>
      )}
      {data === undefined && !error && <Loading />}
      {data !== undefined && (
        <div className="loaded" aria-busy={isPlaceholderData}>
          {children(data)}
        </div>
      )}
    </>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-busy aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <Inbox />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Callout({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <p className="callout" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </p>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spinner" />;
}

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

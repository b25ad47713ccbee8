import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import logo from '../shell/logo.svg';
import { Loaded } from '../ui/states';

/** Stands in for the whole page until the server has said who is there. */
export function Waiting({ query }: { query: UseQueryResult }): ReactNode {
  return (
    <main className="gate">
      <Loaded query={query}>{() => null}</Loaded>
    </main>
  );
}

/** The page around whatever comes before the books: one card. */
export function Gate({
  title,
  heading = title,
  children,
}: {
  title: string;
  heading?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="gate">
      <title>{`${title} · Quittance`}</title>
      <p className="brand">
        <img src={logo} alt="" /> Quittance
      </p>
      <div className="card">
        <h1>{heading}</h1>
        {children}
      </div>
    </main>
  );
}

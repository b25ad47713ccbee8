import type { ReactNode } from 'react';
import logo from '../shell/logo.svg';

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

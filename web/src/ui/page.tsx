import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import { Empty } from './states';

interface PageProps {
  title: string;
  badge?: ReactNode;
  subtitle?: ReactNode;
  parent?: readonly [path: string, label: string];
  actions?: ReactNode;
  tabs?: readonly (readonly [path: string, label: string])[];
  children: ReactNode;
}

export function Page({ title, badge, subtitle, parent, actions, tabs, children }: PageProps): ReactNode {
  return (
    <div className="page">
      <title>{`${title} · Quittance`}</title>
      <header className="page-header">
        <div>
          {parent && (
            <Link className="parent" to={parent[0]}>
              <ChevronLeft /> {parent[1]}
            </Link>
          )}
          <div className="page-title">
            <h1>{title}</h1>
            {badge}
          </div>
          {subtitle && <p className="subtitle">{subtitle}</p>}
        </div>
        <div className="buttons">{actions}</div>
      </header>
      {tabs && (
        <nav className="tabs" aria-label={title}>
          {tabs.map(([path, label]) => (
            <NavLink key={path} to={path} end>
              {label}
            </NavLink>
          ))}
        </nav>
      )}
      {children}
    </div>
  );
}

export function NotFound({ noun = 'page' }: { noun?: string }): ReactNode {
  return (
    <Page title="Not found">
      <Empty title={`There is no such ${noun}`}>
        Check the address, or go to the <Link to="/">overview</Link>.
      </Empty>
    </Page>
  );
}

interface SectionProps {
  title: string;
  actions?: ReactNode;
  isCard?: boolean;
  children: ReactNode;
}

export function Section({ title, actions, isCard, children }: SectionProps): ReactNode {
  return (
    <section className={isCard ? 'section card' : 'section'}>
      <header>
        <h2>{title}</h2>
        {actions && <div className="buttons">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** A record's main content, with its details beside it, or above it on a narrow screen. */
export function WithAside({ aside, children }: { aside: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="with-aside">
      <div className="stack">{aside}</div>
      <div className="stack">{children}</div>
    </div>
  );
}

import { Menu } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { NavLink, Outlet, useLocation } from 'react-router';
import { useLiveUpdates } from '../api/use-live-updates';
import { useSession } from '../session/session';
import { Caller } from './caller';
import { CrashBoundary } from './crash-boundary';
import { useAllowedPages, useDeclared } from './feature';
import { HoldNotice } from './hold-notice';
import logo from './logo.svg';

export interface ShellContext {
  isLive: boolean;
}

export function Shell(): ReactNode {
  const { tenant } = useSession();
  const context: ShellContext = { isLive: useLiveUpdates() };
  const sections = useAllowedPages()
    .flatMap(({ path, section }) => (section ? [{ path, ...section }] : []))
    .sort((left, right) => left.place - right.place);
  const tools = useDeclared('tools').map((Tool, index) => <Tool key={index} />);
  const { pathname } = useLocation();
  const [isMenuOpen, setIsMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);

  // As after a page load, the keyboard and the eye start from the top of a new view.
  useEffect(() => {
    if (!document.querySelector('[role=dialog]')) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);

  return (
    <div className="shell">
      <header className="sidebar" data-open={isMenuOpen}>
        <div className="brand">
          <img src={logo} alt="Quittance" />
          <span>{tenant.name}</span>
          <button
            type="button"
            className="button quiet"
            aria-label="Menu"
            aria-expanded={isMenuOpen}
            onClick={() => setIsMenuOpen(!isMenuOpen)}
          >
            <Menu />
          </button>
        </div>
        {tools}
        <nav aria-label="Sections">
          {sections.map(({ path, label, icon: Icon }) => (
            <NavLink key={path} to={path} onClick={() => setIsMenuOpen(false)}>
              <Icon /> {label}
            </NavLink>
          ))}
        </nav>
        <Caller onLeave={() => setIsMenuOpen(false)} />
      </header>
      {/* The key keeps one record's forms from being reused for the next. */}
      <main ref={main} tabIndex={-1} key={pathname}>
        <HoldNotice />
        <CrashBoundary>
          <Outlet context={context} />
        </CrashBoundary>
      </main>
    </div>
  );
}

import type { ReactNode } from 'react';
import { Route, Routes } from 'react-router';
import { useSession } from '../session/session';
import { SessionGate } from '../session/session-gate';
import { NotFound, Page } from '../ui/page';
import { Empty } from '../ui/states';
import { type FeaturePage, useDeclared } from './feature';
import { Shell } from './shell';

export function AppRoutes(): ReactNode {
  const pages = useDeclared('pages');
  const books = (
    <SessionGate>
      <Shell />
    </SessionGate>
  );
  return (
    <Routes>
      {pages.map(({ path, isPublic, component }) => isPublic && <Route key={path} path={path} Component={component} />)}
      <Route element={books}>
        {pages.map(
          (page) => !page.isPublic && <Route key={page.path} path={page.path} element={<IfAllowed {...page} />} />,
        )}
        <Route path="*" element={<NotFound />} />
      </Route>
    </Routes>
  );
}

function IfAllowed({ role = 'READER', component: Component }: FeaturePage): ReactNode {
  const { can, me } = useSession();
  if (can(role)) return <Component />;
  return (
    <Page title="Not allowed">
      <Empty title={`This page needs ${me ? '' : 'a key with '}the ${role.toLowerCase()} role`} />
    </Page>
  );
}

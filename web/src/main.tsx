import '@fontsource-variable/inter/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { newQueryClient } from './api/query-client';
import { FEATURES } from './features';
import { Features } from './shell/feature';
import { AppRoutes } from './shell/routes';
import './styles/index.css';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no #root.');

createRoot(root).render(
  <StrictMode>
    {/* Filters are typed straight into the URL, which in a transition would lag behind the keys. */}
    <BrowserRouter useTransitions={false}>
      {/* For what comes before signing in. A session has a cache of its own. */}
      <QueryClientProvider client={newQueryClient()}>
        <Features value={FEATURES}>
          <AppRoutes />
        </Features>
      </QueryClientProvider>
    </BrowserRouter>
  </StrictMode>,
);

import type { Feature } from '../shell/feature';
import { ImportPage } from './import-page';
import { OVERVIEW_PATH } from './kinds';
import { MovingInPage } from './moving-in-page';

export const movingIn: Feature = {
  pages: [
    { path: OVERVIEW_PATH, component: MovingInPage, role: 'WRITER', tab: 'Moving in' },
    { path: `${OVERVIEW_PATH}/:slug`, component: ImportPage, role: 'WRITER' },
  ],
};

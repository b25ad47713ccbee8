import type { Feature } from '../../../platform/features';
import { registerSetUpRoutes } from './api/set-up-routes';
import { SetUpLink } from './link.entity';

export const setUp: Feature = {
  entities: [SetUpLink],
  routes: [registerSetUpRoutes],
  pages: ['set-up'],
};

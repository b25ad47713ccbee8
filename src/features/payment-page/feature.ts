import type { Feature } from '../../platform/features';
import { registerPageRoutes } from './api/page-routes';

export const paymentPage: Feature = {
  routes: [registerPageRoutes],
};

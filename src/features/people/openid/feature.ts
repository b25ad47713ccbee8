import type { Feature } from '../../../platform/features';
import { registerProviderRoutes } from './api/openid-routes';

export const openId: Feature = {
  routes: [registerProviderRoutes],
  leftOutOfBackups: ['provider_proofs'],
  signIn: { state: ({ settings: { provider } }) => ({ provider: provider ? { name: provider.name } : null }) },
};

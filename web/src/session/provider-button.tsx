import type { ReactNode } from 'react';
import type { AuthState } from './auth-state';

export function ProviderButton({ provider }: Pick<AuthState, 'provider'>): ReactNode {
  if (!provider) return null;
  return (
    <a className="button" href="/auth/openid/start">
      Continue with {provider.name}
    </a>
  );
}

import { QueryClient } from '@tanstack/react-query';
import { ApiError } from './request';

export function newQueryClient(): QueryClient {
  // A browser that believes itself offline can still reach a server on this machine.
  const networkMode = 'always';
  return new QueryClient({
    defaultOptions: {
      queries: {
        networkMode,
        retry: (failures, error) => failures < 2 && error instanceof ApiError && error.retryable,
        retryDelay: (failures, error) =>
          Math.max(500 * 2 ** failures, error instanceof ApiError ? error.retryAfterMs : 0),
      },
      mutations: { networkMode },
    },
  });
}

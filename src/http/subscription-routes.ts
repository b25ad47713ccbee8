import type { FastifyInstance } from 'fastify';
import type { Services } from '../books/services';

export function registerSubscriptionRoutes(_app: FastifyInstance, _services: Services): Promise<void> {
  return Promise.resolve();
}

import type { FastifyInstance } from 'fastify';
import type { Services } from '../books/services';

export function registerDocumentRoutes(_app: FastifyInstance, _services: Services): Promise<void> {
  return Promise.resolve();
}

import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Services } from '../books/services';
import { startApollo } from '../graphql/apollo';
import { type Context, createContext } from '../graphql/context';
import { present } from '../values/collections';
import { handOverBody, holdUntilRead } from './memory';

export async function registerGraphqlRoute(app: FastifyInstance, services: Services): Promise<void> {
  const apollo = await startApollo(services);
  app.addHook('onClose', () => apollo.stop());

  const contexts = new WeakMap<FastifyRequest, Context>();
  const execute = fastifyApolloHandler(apollo, {
    context: (request) => Promise.resolve(present(contexts.get(request))),
  });

  app.route({
    method: ['GET', 'POST'],
    url: '/graphql',
    onRequest: app.admit,
    async handler(request, reply) {
      const context = createContext(services, request.apiKey, request.log);
      contexts.set(request, context);
      let body: unknown;
      try {
        handOverBody(request, context.reader.allowance);
        body = await execute.call(this, request, reply);
      } finally {
        await context.reader.close();
      }
      if (typeof body === 'string') holdUntilRead(reply, body);
      return body;
    },
  });
}

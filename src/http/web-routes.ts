import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';

/** The package's root is two folders up from the sources, and three from their build in dist/. */
const PACKAGE_ROOT = join(__dirname, __filename.endsWith('.ts') ? '../..' : '../../..');
const WEB_ROOT = join(PACKAGE_ROOT, 'dist', 'web');

/** A page holds an API key, so it runs only our scripts and talks only to this server. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  // Monaco, GraphiQL's editor, writes style elements and attributes, and embeds its icons.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Serves the pages that Vite built. They are public: the API that they call asks for the key. */
export async function registerWebRoutes(app: FastifyInstance): Promise<void> {
  await app.register(async (web) => {
    // Assets get the policy too, because a worker obeys the one on its own script.
    web.addHook('onRequest', (_request, reply, done) => {
      reply.headers({
        'content-security-policy': CONTENT_SECURITY_POLICY,
        'referrer-policy': 'no-referrer',
        'x-content-type-options': 'nosniff',
      });
      done();
    });
    // An asset's name carries a hash of its contents.
    await web.register(fastifyStatic, {
      root: join(WEB_ROOT, 'assets'),
      prefix: '/assets/',
      index: false,
      immutable: true,
      maxAge: '1y',
    });
    for (const path of ['/graphiql', '/graphiql/']) {
      web.get(path, (_request, reply) => sendPage(reply, 'graphiql/index.html'));
    }
  });
}

/** A page names this release's assets, so a browser must ask for it every time. */
function sendPage(reply: FastifyReply, file: string): FastifyReply {
  return reply.header('cache-control', 'no-cache').sendFile(file, WEB_ROOT, { cacheControl: false });
}

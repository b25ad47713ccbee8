import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { DIST } from '../built-files';
import { declared } from '../features';

const WEB_ROOT = join(DIST, 'web');

/** An asset's name carries a hash of its contents. */
const ASSETS = { index: false, immutable: true, maxAge: '1y' } as const;

/** A page holds an API key, so it runs only our scripts and talks only to this server. */
const STRICT_POLICY = {
  'default-src': "'none'",
  'script-src': "'self'",
  'connect-src': "'self'",
  'style-src': "'self'",
  'img-src': "'self'",
  'font-src': "'self'",
  'base-uri': "'none'",
  'form-action': "'none'",
  'frame-ancestors': "'none'",
};

/** Monaco, GraphiQL's editor, runs workers, writes style elements and attributes, and embeds its icons. */
const GRAPHIQL_POLICY = {
  ...STRICT_POLICY,
  'worker-src': "'self'",
  'style-src': "'self' 'unsafe-inline'",
  'img-src': "'self' data:",
  'font-src': "'self' data:",
};

/** Serves the pages that Vite built. They are public: the API that they call asks for the key. */
export async function registerWebRoutes(app: FastifyInstance): Promise<void> {
  await app.register(async (web) => {
    // Assets get the policy too, because a worker obeys the one on its own script.
    web.addHook('onRequest', (_request, reply, done) => {
      reply.header('content-security-policy', asHeader(STRICT_POLICY));
      done();
    });
    await web.register(fastifyStatic, { ...ASSETS, root: join(WEB_ROOT, 'assets'), prefix: '/assets/' });
    for (const path of ['/graphiql', '/graphiql/']) {
      web.get(path, (_request, reply) =>
        sendPage(reply.header('content-security-policy', asHeader(GRAPHIQL_POLICY)), 'graphiql/index.html'),
      );
    }
    for (const path of ['/', ...declared('pages').flatMap((section) => [`/${section}`, `/${section}/*`])]) {
      web.get(path, (_request, reply) => sendPage(reply, 'index.html'));
    }
  });
}

/**
 * Serves a page that has a build of its own, in the folder that `path` names, such as `/pay/`. It asks for nothing outside
 * that path, so a proxy can expose it alone. `app` must be a scope of its own.
 */
export async function servePage(app: FastifyInstance, path: string, policy: Record<string, string>): Promise<void> {
  const header = asHeader({ ...STRICT_POLICY, ...policy });
  await app.register(fastifyStatic, { ...ASSETS, root: join(WEB_ROOT, path, 'assets'), prefix: `${path}assets/` });
  app.get(path, (_request, reply) => sendPage(reply.header('content-security-policy', header), `${path}index.html`));
}

/** A page names this release's assets, so a browser must ask for it every time. */
function sendPage(reply: FastifyReply, file: string): FastifyReply {
  return reply.header('cache-control', 'no-cache').sendFile(file, WEB_ROOT, { cacheControl: false });
}

function asHeader(policy: Record<string, string>): string {
  return Object.entries(policy)
    .map((directive) => directive.join(' '))
    .join('; ');
}

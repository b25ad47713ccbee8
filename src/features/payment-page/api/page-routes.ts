import type { FastifyInstance } from 'fastify';
import { servePage } from '../../../platform/http/web-routes';
import type { Services } from '../../../platform/services';
import { PAGE_PATH } from '../../payment-links/token';
import { readView } from '../read-view';
import { visitorAdmission } from './admit-visitor';
import { registerFileRoutes } from './file-routes';
import { registerPayRoutes } from './pay-routes';
import { readAs } from './read-as';

/** The page is the same for everyone. It takes the token from its address, and sends it in a header. */
export async function registerPageRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const admit = visitorAdmission(services);

  await app.register(async (page) => {
    page.addHook('onRequest', (_request, reply, done) => {
      reply.headers({ 'x-robots-tag': 'noindex, nofollow', 'cache-control': 'no-store' });
      done();
    });
    // The logo is fetched with the token, like everything else, and so is shown from a blob.
    await servePage(page, PAGE_PATH, { 'img-src': 'blob: data:' });

    await page.register(
      (api, _options, done) => {
        api.get('/invoice', async (request) => readAs(services, await admit(request, 'reading'), readView));
        registerFileRoutes(api, services, admit);
        registerPayRoutes(api, services, admit);
        done();
      },
      { prefix: `${PAGE_PATH}api` },
    );
  });
}

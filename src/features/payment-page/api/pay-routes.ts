import type { FastifyInstance } from 'fastify';
import { declared } from '../../../platform/features';
import type { Services } from '../../../platform/services';
import { UnavailableError } from '../../../platform/values/errors';
import { PAGE_PATH } from '../../payment-links/token';
import type { Visit, Visitor } from '../visit';
import { findOnlinePayment, type PayRequest } from '../ways-to-pay';
import type { AdmitVisitor } from './admit-visitor';
import { readAs } from './read-as';

export function registerPayRoutes(api: FastifyInstance, services: Services, admit: AdmitVisitor): void {
  api.post('/start', async (request): Promise<{ url?: string }> => {
    const visitor = await admit(request, 'paying');
    const { visit, offered } = await readAs(services, visitor, async (reader, visit) => ({
      visit,
      ...(await findOnlinePayment(await reader.transaction(), visit.invoice)),
    }));
    return { url: await offered?.start(services, payRequest(services, visitor, visit)).catch(hideCause) };
  });

  api.post('/returned', async (request): Promise<object> => {
    const visitor = await admit(request, 'paying');
    const paid = await readAs(services, visitor, (_reader, visit) => payRequest(services, visitor, visit));
    for (const way of declared('waysToPay')) await way.noticeReturn(services, paid).catch(hideCause);
    return {};
  });
}

/** The return addresses name the invoice, by which the visitor's tab finds its token again. */
function payRequest({ publicUrl }: Services, principal: Visitor, { invoice, language }: Visit): PayRequest {
  const cancelUrl = `${publicUrl}${PAGE_PATH}?invoice=${invoice.id}`;
  return { principal, invoice, language, cancelUrl, successUrl: `${cancelUrl}&paid` };
}

/** What is wrong between the firm and its provider is for the log, not for a visitor. */
function hideCause(cause: unknown): never {
  throw new UnavailableError('Paying online is not possible at the moment.', { cause });
}

import type { FastifyRequest } from 'fastify';
import { serverTask } from '../../../platform/access/principal';
import { DeniedError } from '../../../platform/graphql/errors';
import { readInTurn } from '../../../platform/graphql/with-reader';
import { presentedSecret } from '../../../platform/http/admission';
import { Throttle } from '../../../platform/http/throttle';
import type { Services } from '../../../platform/services';
import { Invoice } from '../../invoices/invoice.entity';
import { findLinks } from '../../payment-links/find-links';
import { isAuthentic, type Link, readToken } from '../../payment-links/token';
import { linkSecretLookUp } from '../../tenants/link-secret';
import { type Visitor, visitorTo } from '../visit';

/** For each link, on each server. None of it comes out of the tenant's quota. */
const REQUESTS_PER_MINUTE = { reading: 120, paying: 60, downloading: 20 };
/** All of one customer's links together may do as much as this many. */
const LINKS_AT_FULL_RATE = 5;
const BAD_LINKS_PER_MINUTE = 60;

type Purpose = keyof typeof REQUESTS_PER_MINUTE;

/** Gives the holder of the link that a request presents, or throws. */
export type AdmitVisitor = (request: FastifyRequest, purpose: Purpose) => Promise<Visitor>;

export function visitorAdmission(services: Services): AdmitVisitor {
  const { clock } = services;
  const findSecret = linkSecretLookUp(services);
  const badLinks = new Throttle(clock, BAD_LINKS_PER_MINUTE, 'Too many bad links have come from this address.');
  const throttles = (times: number, message: string): Record<Purpose, Throttle> => ({
    reading: new Throttle(clock, times * REQUESTS_PER_MINUTE.reading, message),
    paying: new Throttle(clock, times * REQUESTS_PER_MINUTE.paying, message),
    downloading: new Throttle(clock, times * REQUESTS_PER_MINUTE.downloading, message),
  });
  const byLink = throttles(1, 'This link is being used too often.');
  const byCustomer = throttles(LINKS_AT_FULL_RATE, "This customer's links are being used too often.");

  return async (request, purpose) => {
    const token = presentedSecret(request) ?? '';
    const link = readToken(token);
    const secret = link && (await findSecret(link.tenantId));
    if (!link || !secret || !isAuthentic(secret, link, token)) {
      // Only after a link has failed, so a good one from the same address is never locked out.
      badLinks.count(request.ip);
      throw invalidLink();
    }
    // By token, so that whoever holds a replaced link cannot lock out the new one.
    byLink[purpose].count(token);
    const visitor = await findVisitor(services, link);
    if (!visitor) throw invalidLink();
    byCustomer[purpose].count([visitor.tenantId, visitor.customerId].join());
    return (request.principal = visitor);
  };
}

/** Undefined unless this is still its invoice's link. */
function findVisitor(services: Services, { tenantId, invoiceId, edition }: Link): Promise<Visitor | undefined> {
  return readInTurn(services, serverTask(tenantId, 'payment-page'), async (transaction) => {
    const invoice = await transaction.find(Invoice, invoiceId);
    if (!invoice) return undefined;
    const [link] = await findLinks(transaction, [invoice]);
    return link && link.edition === edition ? visitorTo(invoice) : undefined;
  });
}

function invalidLink(): DeniedError {
  return new DeniedError('FORBIDDEN', 'This link is not valid, or has been replaced.');
}

import type { FastifyRequest } from 'fastify';
import { DeniedError } from '../../../platform/graphql/errors';
import { presentedSecret } from '../../../platform/http/admission';
import { Throttle } from '../../../platform/http/throttle';
import type { Services } from '../../../platform/services';
import { Invoice } from '../../invoices/invoice.entity';
import { findLinks } from '../../payment-links/find-links';
import { isAuthentic, type Link, readToken } from '../../payment-links/token';
import { linkSecretLookUp } from '../../tenants/link-secret';
import { type Visitor, visitorTo } from '../visit';

/** For each link, on each server. None of it comes out of the tenant's quota. */
export const REQUESTS_PER_MINUTE = { reading: 120, paying: 60, downloading: 20 };
export const MAX_BAD_LINKS_PER_MINUTE = 60;

export type Purpose = keyof typeof REQUESTS_PER_MINUTE;

/** Gives the holder of the link that a request presents, or throws. */
export type AdmitVisitor = (request: FastifyRequest, purpose: Purpose) => Promise<Visitor>;

export function visitorAdmission(services: Services): AdmitVisitor {
  const { database, clock } = services;
  const findSecret = linkSecretLookUp(services);
  const badLinks = new Throttle(clock, MAX_BAD_LINKS_PER_MINUTE, 'Too many bad links have come from this address.');
  const throttleFor = (purpose: Purpose): Throttle =>
    new Throttle(clock, REQUESTS_PER_MINUTE[purpose], 'This link is being used too often.');
  const throttles = {
    reading: throttleFor('reading'),
    paying: throttleFor('paying'),
    downloading: throttleFor('downloading'),
  };

  function findVisitor({ tenantId, invoiceId, edition }: Link): Promise<Visitor | undefined> {
    return database.run('read', tenantId, async (transaction) => {
      const invoice = await transaction.find(Invoice, invoiceId);
      if (!invoice) return undefined;
      const [link] = await findLinks(transaction, [invoice]);
      return link && link.edition === edition ? visitorTo(invoice) : undefined;
    });
  }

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
    throttles[purpose].count(token);
    const visitor = await findVisitor(link);
    if (!visitor) throw invalidLink();
    return (request.principal = visitor);
  };
}

function invalidLink(): DeniedError {
  return new DeniedError('FORBIDDEN', 'This link is not valid, or has been replaced.');
}

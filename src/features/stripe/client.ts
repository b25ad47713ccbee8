import Stripe from 'stripe';
import { serverTask } from '../../platform/access/principal';
import type { Services } from '../../platform/services';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { API_KEY } from './api-key';
import { findSettings } from './settings';

/**
 * The tenant's client for Stripe's API, or undefined if it has no key. Never use it inside a transaction.
 * A call is tried twice at most, and each try is given up after the operator's time-out.
 */
export async function stripeFor(services: Services, tenantId: string): Promise<Stripe | undefined> {
  const { database, keyring, settings, writer } = services;
  const stored = await database.run('background', tenantId, findSettings);
  const sealedKey = stored?.apiKey;
  const apiKey = sealedKey && keyring.open(API_KEY, tenantId, sealedKey);
  if (!apiKey) return undefined;

  let wasRefused = stored.apiKeyRefusedAt !== null;
  const fetchAndWatchKey: typeof fetch = async (url, init) => {
    // `fetch` adds its own. The undici package refuses the two, and it carries the request if it was loaded first.
    const headers = new Headers(init?.headers);
    headers.delete('content-length');
    const response = await fetch(url, { ...init, headers, redirect: 'error' });
    const isRefused = response.status === 401;
    if (wasRefused ? response.ok : isRefused) {
      wasRefused = isRefused;
      await writer.submit(serverTask(tenantId, 'stripe'), noteStripeKey, { sealedKey, isRefused });
    }
    return response;
  };

  const { protocol, hostname, port } = new URL(settings.stripeApiUrl);
  const isPlain = protocol === 'http:';
  return new Stripe(apiKey, {
    protocol: isPlain ? 'http' : 'https',
    host: hostname,
    port: port || (isPlain ? 80 : 443),
    // This client's time-out covers the whole reply. The default one's starts again with each byte.
    httpClient: Stripe.createFetchHttpClient(fetchAndWatchKey),
    timeout: Math.ceil(settings.stripeTimeoutSeconds * 1000),
    maxNetworkRetries: 1,
    telemetry: false,
  });
}

/** Fit for a log or an admin. Stripe's own errors can repeat part of the key. */
export function describeStripeError({ message, statusCode }: Stripe.errors.StripeError): string {
  const text = message.replaceAll(/\b[rs]k_(live|test)_[\w*]+/g, '…').slice(0, 1_000);
  return statusCode === undefined ? `Stripe gave no answer: ${text}` : `Stripe answered ${statusCode}: ${text}`;
}

const noteStripeKey: Operation<{ sealedKey: string; isRefused: boolean }, object> = {
  name: 'noteStripeKey',
  returns: {},

  async decide(books, { sealedKey, isRefused }) {
    const settings = await findSettings(books.transaction);
    if (settings?.apiKey !== sealedKey || isRefused === (settings.apiKeyRefusedAt !== null)) {
      throw new Refusal('NOT_FOUND', [], 'The key has been replaced, or this is known already.');
    }
    books.update(settings, { apiKeyRefusedAt: isRefused ? books.now : null });
    if (isRefused) books.emit('stripe.key_refused', { id: books.tenant.id });
    return {};
  },
};

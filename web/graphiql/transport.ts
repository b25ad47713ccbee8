import { createTransport, type Transport } from '@graphiql/toolkit';
import { createClient } from 'graphql-ws';

const ENDPOINT = '/graphql';

/** Sends operations with the key, outside the headers editor, whose text GraphiQL's history keeps. */
export function transportFor(apiKey: string): Transport {
  const credentials: Record<string, string> = apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  return createTransport({
    url: ENDPOINT,
    headers: credentials,
    supportedMethods: ['POST'],
    enableIncrementalDelivery: false,
    subscriptionClient: createClient({
      url: `${location.origin.replace(/^http/, 'ws')}${ENDPOINT}`,
      connectionParams: credentials,
    }),
  });
}

import { createTransport, type Transport } from '@graphiql/toolkit';
import { createClient } from 'graphql-ws';
import type { Credentials } from '../src/api/request';

const ENDPOINT = '/graphql';

/** Sends operations with the credentials, outside the headers editor, whose text GraphiQL's history keeps. */
export function transportFor(credentials: Credentials): Transport {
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

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { test, type TestContext } from 'node:test';
import { Client, type ClientOptions } from './client';
import { SettleInvoice } from './operations';

type Answer = (response: ServerResponse) => unknown;

const VARIABLES = { key: 'one-key', input: { invoiceId: 'inv_1' } };
const REFUSED = { settleInvoice: { userErrors: [{ code: 'INVOICE_ALREADY_PAID' }] } };
const refusal: Answer = (response) => response.end(JSON.stringify({ data: REFUSED }));

function failure(status: number, code: string, retryable: boolean, headers = {}): Answer {
  const errors = [{ message: code, extensions: { code, retryable } }];
  return (response) => response.writeHead(status, headers).end(JSON.stringify({ errors }));
}

/** A server that gives these answers in turn. */
async function scripted(
  context: TestContext,
  answers: Answer[],
  options: Partial<ClientOptions> = {},
): Promise<{ client: Client; bodies: string[] }> {
  const bodies: string[] = [];
  const server = createServer(async (request, response) => {
    bodies.push(await text(request));
    answers[bodies.length - 1]?.(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { client: new Client({ url, apiKey: 'key', ...options }), bodies };
}

test('an unknown outcome is sent again unchanged, until there is an answer', async (context) => {
  const waits: number[] = [];
  const answers: Answer[] = [
    failure(429, 'RATE_LIMITED', true, { 'retry-after': '1' }),
    (response) => response.writeHead(502).end('<h1>Bad gateway</h1>'),
    failure(503, 'UNAVAILABLE', true),
    refusal,
  ];
  const { client, bodies } = await scripted(context, answers, { onRetry: (error) => waits.push(error.retryAfterMs) });
  assert.deepEqual(await client.request(SettleInvoice, VARIABLES), REFUSED);
  assert.deepEqual(bodies, Array(4).fill(bodies[0]));
  assert.deepEqual(waits, [1000, 0, 0]);
});

test('an error that is not retryable is thrown at once', async (context) => {
  const { client } = await scripted(context, [failure(401, 'UNAUTHENTICATED', false), refusal]);
  await assert.rejects(client.request(SettleInvoice, VARIABLES), { code: 'UNAUTHENTICATED', retryable: false });
});

test('silence times out, and attempts run out', async (context) => {
  let retries = 0;
  const { client } = await scripted(context, [], { timeoutMs: 50, maxAttempts: 2, onRetry: () => retries++ });
  await assert.rejects(client.request(SettleInvoice, VARIABLES), { code: 'NO_REPLY', retryable: true });
  assert.equal(retries, 1);
});

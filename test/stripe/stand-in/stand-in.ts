import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { balance } from './balance';
import { checkoutSessions } from './checkout-sessions';
import { HOSTED_PATH, serveHostedPage } from './hosted-page';
import { onceForKey } from './idempotency';
import { paymentIntents } from './payment-intents';
import { type Answer, ApiError, type Call, readForm, type Routes } from './protocol';
import { newId, StripeAccount } from './stripe-account';

const ROUTES: Routes = {
  ...balance,
  ...checkoutSessions,
  ...paymentIntents,
};

/** As much of Stripe as Quittance uses, on loopback. */
export class StripeStandIn {
  url = '';
  private readonly accounts: StripeAccount[] = [];
  private readonly server = createServer((request, response) => void this.serve(request, response));

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async close() {
    this.server.close();
    this.server.closeAllConnections();
    await once(this.server, 'close');
  }

  openAccount(clock?: () => Date) {
    const account = new StripeAccount(this.url, clock);
    this.accounts.push(account);
    return account;
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, this.url);
    const form = await text(request).catch(() => undefined);
    if (form === undefined) return;
    if (url.pathname.startsWith(HOSTED_PATH)) return serveHostedPage(this.accounts, request, response);

    const answer = await this.answer(request, url, form);
    if (!answer) return void response.destroy();
    const headers = { 'content-type': 'application/json', 'request-id': newId('req'), ...answer.headers };
    response.writeHead(answer.status, headers).end(JSON.stringify(answer.body));
  }

  private async answer({ method, headers }: IncomingMessage, url: URL, form: string) {
    const apiKey = headers.authorization?.replace('Bearer ', '') ?? '';
    const account = this.accounts.find((each) => each.apiKey === apiKey);
    // Stripe repeats the end of a key that it does not know.
    if (!account) return new ApiError(401, `Invalid API Key provided: rk_test_****${apiKey.slice(-4)}`).answer;

    for (const [route, handle] of Object.entries(ROUTES)) {
      const match = new RegExp(`^${route.replace(/\{\w+\}/, '([^/]+)')}$`).exec(`${method} ${url.pathname}`);
      if (!match) continue;
      const idempotencyKey = headers['idempotency-key'] as string | undefined;
      const call: Call = { route, id: match[1] ?? '', params: readForm(form || url.search), idempotencyKey };
      account.calls.push(call);
      return account.faults.apply(route, () => onceForKey(account, call, () => answerOf(() => handle(account, call))));
    }
    return new ApiError(404, `Unrecognized request URL (${method}: ${url.pathname}).`).answer;
  }
}

function answerOf(work: () => object): Answer {
  try {
    return { status: 200, body: structuredClone(work()) };
  } catch (error) {
    if (error instanceof ApiError) return error.answer;
    throw error;
  }
}

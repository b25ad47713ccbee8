import type { IncomingMessage, ServerResponse } from 'node:http';
import { pay, sessionsOf } from './checkout-sessions';
import type { StripeAccount } from './stripe-account';

export const HOSTED_PATH = '/c/pay/';

/** Checkout, as far as a browser needs it: the amount in Stripe's unit, two ways to pay, and the way back. */
export async function serveHostedPage(accounts: StripeAccount[], request: IncomingMessage, response: ServerResponse) {
  const [id, method] = request.url!.slice(HOSTED_PATH.length).split('/');
  const account = accounts.find((each) => sessionsOf(each).some((session) => session.id === id));
  if (!account) return void response.writeHead(404).end();
  const session = sessionsOf(account).find((each) => each.id === id)!;

  if (request.method === 'POST') await pay(account, session.id, method === 'debit' ? 'debit' : 'card');
  if (request.method === 'POST' && session.status === 'complete') {
    return void response.writeHead(303, { location: session.success_url! }).end();
  }
  const content =
    session.status === 'open'
      ? `<p>${session.amount_total} ${session.currency}</p>
         <form method="post" action="${session.url}/card"><button>Pay by card</button></form>
         <form method="post" action="${session.url}/debit"><button>Pay by bank debit</button></form>
         <a href="${session.cancel_url}">Back</a>`
      : `<p>This session is ${session.status}.</p>`;
  response
    .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
    .end(
      `<!doctype html><html lang="en"><title>Checkout</title><link rel="icon" href="data:,"><h1>Checkout</h1>${content}`,
    );
}

import { present } from '../src/platform/values/collections';
import { openPage } from '../test/support/payment-page';
import type { Firm } from './books';
import type { Server } from './lab';
import { drive } from './load';

export async function linksOf({ url }: Server, { apiKey }: Firm, invoiceIds: string[]): Promise<string[]> {
  const links: string[] = [];
  await drive([url], 4, invoiceIds, async (caller, id) => {
    const reply = await caller.send(apiKey, `{ node(id: "${id}") { ... on Invoice { paymentPageUrl } } }`);
    links.push(present(/"(http[^"]+)"/.exec(reply)?.[1]));
  });
  return links;
}

export async function pressPay(link: string): Promise<void> {
  const reply = (await openPage(link).post('start')) as { url?: string };
  if (!reply.url) throw new Error(`Pay led nowhere: ${JSON.stringify(reply)}`);
}

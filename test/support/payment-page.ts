import type { Firm, Reply } from './firm';

export async function linkOf(firm: Firm, { id }: { id: string }): Promise<string> {
  return (await firm.read('Invoice', id, 'paymentPageUrl')).paymentPageUrl;
}

/** Calls the server as the customer's page does. `server` takes the place of the address in the link. */
export function openPage(link: string, server?: { url: string }) {
  const [address, token] = link.split('#') as [string, string];
  const base = server ? `${server.url}/pay/` : address;
  const request = (path: string, method = 'GET') =>
    fetch(`${base}api/${path}`, { method, headers: { authorization: `Bearer ${token}` } });

  return {
    token,
    get: (path: string) => request(path),
    /** The reply's fields, and its `status`. */
    async post(path: 'start' | 'returned'): Promise<Reply> {
      const response = await request(path, 'POST');
      return { status: response.status, ...((await response.json()) as object) };
    },
    /** What the page shows. A refusal fails the test. */
    async view(): Promise<Reply> {
      const response = await request('invoice');
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    },
  };
}

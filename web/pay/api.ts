import type { PageView } from '../../src/features/payment-page/view';

const TIMEOUT_MS = 30_000;

/** The link is wrong, or has been replaced. Any other failure may pass. */
export class InvalidLinkError extends Error {}

export class Api {
  constructor(readonly token: string) {}

  async view(): Promise<PageView> {
    return (await this.request('GET', 'invoice')).json() as Promise<PageView>;
  }

  /** Where to pay, unless there is nothing to pay now. It is safe to repeat. */
  async startPaying(): Promise<{ url?: string }> {
    return (await this.request('POST', 'start')).json() as Promise<{ url?: string }>;
  }

  async reportReturn(): Promise<void> {
    await this.request('POST', 'returned');
  }

  async file(path: string): Promise<File> {
    const response = await this.request('GET', path);
    const name = /filename="([^"]+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? path;
    const content = await response.blob();
    return new File([content], decodeURIComponent(name), { type: content.type });
  }

  private async request(method: 'GET' | 'POST', path: string): Promise<Response> {
    const response = await fetch(`api/${path}`, {
      method,
      headers: { authorization: `Bearer ${this.token}` },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 403) throw new InvalidLinkError();
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return response;
  }
}

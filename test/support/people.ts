import { randomUUID } from 'node:crypto';
import { Firm, type Reply } from './firm';

export const PASSWORD = 'plum kettle orbit sandal';

/** A browser on the server's own page, which keeps its cookies. */
export class Browser {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
    readonly cookies = new Map<string, string>(),
  ) {}

  /** The same cookies, sent to another server. */
  on({ url }: { url: string }) {
    return new Browser(url, this.headers, this.cookies);
  }

  get credentials() {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    return { origin: this.url, cookie, ...this.headers };
  }

  async fetch(path: string, init: RequestInit = {}) {
    const response = await fetch(this.url + path, { ...init, headers: { ...this.credentials, ...init.headers } });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^(.*?)=([^;]*)/.exec(line)!;
      if (value) this.cookies.set(name!, value);
      else this.cookies.delete(name!);
    }
    return response;
  }

  /** The reply of a route under /auth, with its `status`, and a refusal's `message` and extensions beside it. */
  async post(route: string, body: object = {}): Promise<Reply> {
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const response = await this.fetch(`/auth/${route}`, init);
    const { errors: [error] = [], ...reply }: Reply = await response.json();
    return { status: response.status, ...reply, ...(error && { message: error.message, ...error.extensions }) };
  }

  async state(): Promise<Reply> {
    return (await this.fetch('/auth/state')).json();
  }

  firm(tenantId = '') {
    return new FirmInBrowser(this, tenantId);
  }
}

/** One tenant's API, through a browser's cookie. */
export class FirmInBrowser extends Firm {
  constructor(
    readonly browser: Browser,
    tenantId: string,
  ) {
    super(browser.url, '', tenantId);
  }

  override on(server: { url: string }) {
    return this.browser.on(server).firm(this.tenantId);
  }

  protected override get credentials() {
    return this.browser.credentials;
  }

  override fetch(path: string, init?: RequestInit) {
    return this.browser.fetch(path, init);
  }
}

export function newAddress() {
  return `person-${randomUUID().slice(0, 8)}@example.com`;
}

export function tokenIn(url: string) {
  return new URL(url).hash.slice(1);
}

export async function invite(admin: Firm, role = 'READER', email = newAddress()) {
  const select = 'user { id email } invitationUrl';
  const { user, invitationUrl } = await admin.mutate('inviteUser', { email, role }, { select });
  return { user, token: tokenIn(invitationUrl) };
}

/** The firm as seen by a new person, who has accepted an invitation and is signed in. */
export async function join(
  admin: Firm,
  role: string,
  { email = newAddress(), name = 'Test Person', password = PASSWORD } = {},
) {
  const { token } = await invite(admin, role, email);
  const browser = new Browser(admin.url);
  const { user, message } = await browser.post('accept-invitation', { token, name, password });
  if (!user) throw new Error(message);
  return Object.assign(browser.firm(admin.tenantId), { user: user as { id: string; email: string } });
}

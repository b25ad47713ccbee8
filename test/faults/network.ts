import { Pool } from 'undici';
import type { Reply } from '../support/firm';
import type { Random } from './random';

const SILENCE_MS = 1_000;

interface Server {
  url: string;
  pool: Pool;
  /** Since when it has left requests waiting without answering any. */
  silentSince?: number;
}

export interface Request {
  path: string;
  token: string;
  type?: string;
  body?: string;
}

/** The clients' way to the servers. Like a load balancer, it prefers those that are answering. */
export class Network {
  /** HTTP requests that got a reply, of whatever kind. */
  answeredCount = 0;
  unansweredCount = 0;
  /** Replies with top-level errors, by the first one's code. */
  readonly errorCounts: Record<string, number> = {};
  private readonly servers: Server[];
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(readonly urls: string[]) {
    this.servers = urls.map((url) => ({ url, pool: new Pool(url) }));
  }

  pick(random: Random) {
    const lively = this.servers.filter(({ silentSince = Infinity }) => Date.now() - silentSince < SILENCE_MS);
    // Now and then a silent one gets a request too, or its return would go unnoticed.
    return random.pick(lively.length === 0 || random.oneIn(100) ? this.servers : lively).url;
  }

  /** The reply's body, or undefined if the connection failed. */
  post(url: string, request: Request): Promise<Reply> {
    const server = this.servers.find((each) => each.url === url)!;
    const reply = this.exchange(server, request).finally(() => this.underWay.delete(reply));
    this.underWay.add(reply);
    return reply;
  }

  /** Waits for the copies that nobody needed any more, since their answers must agree too. */
  async drain() {
    while (this.underWay.size > 0) await Promise.all(this.underWay);
  }

  async close() {
    await Promise.all(this.servers.map(({ pool }) => pool.destroy()));
  }

  private async exchange(server: Server, { path, token, type, body }: Request) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': type };
    server.silentSince ??= Date.now();
    let reply: Reply;
    try {
      reply = await (await server.pool.request({ method: 'POST', path, headers, body })).body.json();
    } catch {
      this.unansweredCount++;
      return undefined;
    }
    server.silentSince = undefined;
    this.answeredCount++;
    const code = reply.errors?.[0].extensions?.code;
    if (code) this.errorCounts[code] = (this.errorCounts[code] ?? 0) + 1;
    return reply;
  }
}

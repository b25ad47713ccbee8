import { EventEmitter, once } from 'node:events';
import {
  type AddressInfo,
  connect,
  createServer,
  type ListenOptions,
  type NetConnectOpts,
  type Socket,
} from 'node:net';

/** One connection through a proxy. */
export interface Link {
  proxy: Proxy;
  /** Set on a connection to PostgreSQL. */
  backendPid?: number;
  cut(): void;
}

/** Bytes that are about to be passed on. They are lost if a listener cuts the link. */
export interface Passage {
  link: Link;
  direction: 'request' | 'reply';
  bytes: Buffer;
}

export type Moment = (passage: Passage) => boolean;

/** How PostgreSQL's BackendKeyData message begins. The process id follows. */
const BACKEND_KEY = Buffer.from('K\0\0\0\x0c');

export class Proxy extends EventEmitter<{ passing: [Passage]; closed: [] }> {
  readonly links = new Set<Link>();
  private readonly server = createServer({ noDelay: true }, (client) => this.join(client));

  /** Without a target it drops every new connection. */
  private constructor(public target?: NetConnectOpts) {
    super();
  }

  static async start(address: ListenOptions, target?: NetConnectOpts) {
    const proxy = new Proxy(target);
    await once(proxy.server.listen({ ...address, backlog: 4096 }), 'listening');
    return proxy;
  }

  get port() {
    return (this.server.address() as AddressInfo).port;
  }

  cutAll() {
    for (const link of this.links) link.cut();
  }

  close() {
    this.server.close();
    this.cutAll();
    this.emit('closed');
  }

  private join(client: Socket) {
    if (!this.target) return void client.destroy();
    const upstream = connect({ ...this.target, noDelay: true });
    const link: Link = { proxy: this, cut: () => [client, upstream].forEach((socket) => socket.destroy()) };
    this.links.add(link);
    upstream.once('close', () => this.links.delete(link));
    if ('path' in this.target) learnBackendPid(link, upstream);
    this.forward(link, 'request', client, upstream);
    this.forward(link, 'reply', upstream, client);
  }

  /** It reads no faster than the other end does, so a frozen process blocks its peer as it would without a proxy. */
  private forward(link: Link, direction: Passage['direction'], from: Socket, to: Socket) {
    from.on('data', (bytes: Buffer) => {
      this.emit('passing', { link, direction, bytes });
      if (to.writable && !to.write(bytes)) from.pause();
    });
    to.on('drain', () => from.resume());
    from.on('error', () => undefined).once('close', () => to.destroySoon());
  }
}

function learnBackendPid(link: Link, upstream: Socket) {
  upstream.on('data', function look(bytes: Buffer) {
    const start = bytes.indexOf(BACKEND_KEY);
    if (start < 0) return;
    link.backendPid = bytes.readInt32BE(start + BACKEND_KEY.length);
    upstream.off('data', look);
  });
}

/** Acts on the next passage that matches, before its bytes go on. */
export function intercept(proxies: Proxy[], matches: Moment, act: (link: Link) => void) {
  return new Promise<Link>((resolve) => {
    const listener = (passage: Passage) => {
      if (!matches(passage)) return;
      for (const proxy of proxies) proxy.off('passing', listener);
      act(passage.link);
      resolve(passage.link);
    };
    for (const proxy of proxies) proxy.on('passing', listener);
  });
}

import { CloseCode, type WebSocket as ProtocolSocket } from 'graphql-ws';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { MIB } from '../../../platform/values/sizes';

/** A subscription waits for each message to be sent, so only a client that asks and never reads gets this far. */
const MAX_UNSENT_BYTES = 16 * MIB;
export const HEARTBEAT_MS = 30_000;
const CLOSE_GRACE_MS = 1_000;

/** A WebSocket as graphql-ws wants it, with bounds on what its client can hold. */
export class BoundedSocket implements ProtocolSocket {
  readonly protocol: string;
  private readonly closing = new AbortController();
  /** Aborted as soon as either side begins to close it. */
  readonly closed = this.closing.signal;

  constructor(
    private readonly socket: WebSocket,
    private readonly logger: Logger,
  ) {
    this.protocol = socket.protocol;
    let isAlive = true;
    const heartbeat = setInterval(() => {
      if (isAlive) socket.ping();
      else this.drop();
      isAlive = false;
    }, HEARTBEAT_MS);
    this.closed.addEventListener('abort', () => clearInterval(heartbeat));

    socket.on('pong', () => (isAlive = true));
    // ws answers each of these by itself.
    socket.on('ping', () => this.dropIfClogged());
    socket.on('close', () => this.closing.abort());
    // A client's fault, such as a message that is too large. ws has sent the close frame that says so.
    socket.on('error', (err) => {
      logger.debug({ err }, 'closed a socket');
      this.close();
    });
  }

  /** Resolves once the system has taken the message, or the socket has closed. */
  send(data: string): Promise<void> {
    this.dropIfClogged();
    if (this.closed.aborted) return Promise.resolve();
    return new Promise((resolve) => this.socket.send(data, () => resolve()));
  }

  close(code?: number, reason?: string): void {
    if (this.closed.aborted) return;
    this.closing.abort();
    this.socket.close(code, reason);
    const timer = setTimeout(() => this.socket.terminate(), CLOSE_GRACE_MS).unref();
    this.socket.once('close', () => clearTimeout(timer));
  }

  onMessage(handle: (data: string) => Promise<void>): void {
    this.socket.on('message', (data: Buffer) => {
      if (this.closed.aborted) return;
      handle(data.toString()).catch((err: unknown) => {
        // graphql-ws throws for a type of message that only a server may send.
        this.logger.warn({ err }, 'could not handle a message');
        this.close(CloseCode.BadRequest, 'The message could not be handled.');
      });
    });
  }

  private dropIfClogged(): void {
    if (this.socket.bufferedAmount > MAX_UNSENT_BYTES) this.drop();
  }

  /** A close frame would never reach this client. */
  private drop(): void {
    this.closing.abort();
    this.socket.terminate();
  }
}

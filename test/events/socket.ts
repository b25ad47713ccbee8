import { once } from 'node:events';
import { createClient } from 'graphql-ws';
import { WebSocket } from 'ws';
import { eventually } from '../support/eventually';
import type { Firm, Reply } from '../support/firm';
import { FirmInBrowser } from '../support/people';

export const EVENTS = `subscription ($after: String, $types: [String!]) {
  events(after: $after, types: $types) { cursor node { sequence type subjectId } }
}`;

const closers: (() => unknown)[] = [];
afterEach(() => Promise.all(closers.splice(0).map((close) => close())));

/** A key travels in the connection's parameters, and a cookie in the request that opens it. */
const parametersOf = ({ apiKey }: Firm) => (apiKey ? { authorization: `Bearer ${apiKey}` } : {});
const headersOf = (firm: Firm) => (firm instanceof FirmInBrowser ? firm.browser.credentials : {});
const socketUrl = ({ url }: Firm) => `${url.replace('http', 'ws')}/graphql`;

export async function cursorNow(firm: Firm): Promise<string> {
  return (await firm.query('{ eventCursor }')).eventCursor;
}

/** One operation through graphql-ws's own client. */
export function subscribe(firm: Firm, variables: Record<string, unknown> = {}, query = EVENTS) {
  const client = createClient({
    url: socketUrl(firm),
    webSocketImpl: class extends WebSocket {
      constructor(url: string, protocol: string) {
        super(url, protocol, { headers: headersOf(firm) });
      }
    },
    connectionParams: parametersOf(firm),
    retryAttempts: 0,
  });
  const results: Reply[] = [];
  let stop!: () => void;
  /** The operation's errors, or the socket's close event. */
  const failure = new Promise<Reply>((error) => {
    stop = client.subscribe(
      { query, variables },
      { next: (result) => results.push(result), error, complete: () => undefined },
    );
  });
  closers.push(stop);
  return {
    results,
    failure,
    stop,
    /** The edges, once there are at least this many. */
    async edges(count: number): Promise<Reply[]> {
      await eventually(() => expect(results.length).toBeGreaterThanOrEqual(count));
      return results.map(({ data }) => data.events);
    },
  };
}

/** A bare socket, for what a well-behaved client would not do. */
export async function openSocket(firm: Firm, protocol = 'graphql-transport-ws') {
  const socket = new WebSocket(socketUrl(firm), protocol, { headers: headersOf(firm) });
  closers.push(() => socket.terminate());
  const messages: Reply[] = [];
  socket.on('message', (data) => messages.push(JSON.parse(String(data))));
  const closed = new Promise<{ code: number; reason: string }>((resolve) =>
    socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })),
  );
  await once(socket, 'open');
  const send = (message: object) => socket.send(JSON.stringify(message));
  return {
    socket,
    messages,
    closed,
    send,
    /** True if the server acknowledges, false if it closes the socket. */
    initialise(payload: object = parametersOf(firm)) {
      send({ type: 'connection_init', payload });
      return Promise.race([once(socket, 'message').then(() => true), closed.then(() => false)]);
    },
  };
}

// The two ways in which the outside world hears of events.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import { WebSocket } from 'ws';
import { Firm, type Reply } from '../support/firm';
import { describeEvent, type History } from './history';
import type { Random } from './random';

/** Takes every tenant's webhooks, and notes them in its history. */
export class WebhookReceiver {
  mood: 'accepting' | 'failing' | 'hanging' = 'accepting';
  requestCount = 0;
  private readonly histories = new Map<string, History>();

  private readonly server = createServer(async (request, response) => {
    const event: Reply = await json(request).catch(() => undefined);
    if (!event) return;
    this.requestCount++;
    const { webhooks } = this.histories.get(request.url!)!;
    const description = describeEvent(event.sequence, event.type, event.data.id, event.timestamp);
    webhooks.set(description, this.mood === 'accepting' || webhooks.get(description) === true);
    if (this.mood !== 'hanging') response.writeHead(this.mood === 'accepting' ? 204 : 500).end();
  });

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
  }

  /** It returns the endpoint's URL. */
  async register(history: History, serverUrl: string) {
    const path = `/${history.tenantId}`;
    const url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${path}`;
    this.histories.set(path, history);
    await new Firm(serverUrl, history.apiKey, history.tenantId).mutate('createWebhookEndpoint', { url });
    return url;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

const EVENTS = `subscription ($after: String) {
  events(after: $after) { cursor node { sequence type subjectId occurredAt } } }`;

/** Follows one tenant's events. Whenever it loses a server, it resumes from its cursor on any of them. */
export class Subscriber {
  connectionCount = 0;
  private cursor = '';
  private isClosed = false;
  private hangUp?: () => void;

  constructor(
    private readonly history: History,
    private readonly serverUrls: string[],
    private readonly random: Random,
  ) {}

  async start() {
    const { apiKey, tenantId } = this.history;
    this.cursor = (await new Firm(this.serverUrls[0]!, apiKey, tenantId).query('{ eventCursor }')).eventCursor;
    void this.stayConnected();
  }

  close() {
    this.isClosed = true;
    this.hangUp?.();
  }

  private async stayConnected() {
    while (!this.isClosed) {
      await this.follow(this.random.pick(this.serverUrls));
      await sleep(250);
    }
  }

  private async follow(serverUrl: string) {
    const client = createClient({
      url: `${serverUrl.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization: `Bearer ${this.history.apiKey}` },
      retryAttempts: 0,
      on: { connected: () => this.connectionCount++ },
    });
    const next = ({ data }: Reply) => {
      if (!data) return;
      const { sequence, type, subjectId, occurredAt } = data.events.node;
      this.history.subscribed.push(describeEvent(sequence, type, subjectId, occurredAt));
      this.cursor = data.events.cursor;
    };
    await new Promise<unknown>((ended) => {
      const request = { query: EVENTS, variables: { after: this.cursor } };
      this.hangUp = client.subscribe(request, { next, error: ended, complete: () => ended(undefined) });
    });
  }
}

import type { IncomingMessage } from 'node:http';
import { GraphQLError, type GraphQLFormattedError, locatedError } from 'graphql';
import { CloseCode, makeServer, type Server } from 'graphql-ws';
import type { WebSocket } from 'ws';
import { DeniedError, describeError } from '../../../platform/graphql/errors';
import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { type Caller, Callers } from './callers';
import { credentialOf } from './credential';
import { LogWatch } from './log-watch';
import { BoundedSocket } from './socket';
import { type Feed, startSubscription } from './start-subscription';

const MAX_SOCKETS = 5_000;
export const MAX_SUBSCRIPTIONS_PER_SOCKET = 20;
const INITIALISATION_LIMIT_MS = 5_000;

const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;

interface Connection {
  socket: BoundedSocket;
  opening: IncomingMessage;
  caller?: Caller;
}

/** Speaks graphql-ws on the sockets that it is given. */
export class SubscriptionServer {
  private readonly sockets = new Set<BoundedSocket>();
  private readonly callers: Callers;
  private readonly logs: LogWatch;
  private readonly protocol: Server<Connection>;
  private isClosing = false;

  constructor(private readonly services: Services) {
    this.callers = new Callers(services);
    this.logs = new LogWatch(services);
    this.protocol = makeServer<Record<string, unknown>, Connection>({
      connectionInitWaitTimeout: INITIALISATION_LIMIT_MS,
      onConnect: ({ extra, connectionParams = {} }) => this.admit(extra, connectionParams),
      onSubscribe: async ({ extra, subscriptions }, _id, payload) => {
        if (Object.keys(subscriptions).length > MAX_SUBSCRIPTIONS_PER_SOCKET) {
          return [new DeniedError('BAD_REQUEST', `A socket may have ${MAX_SUBSCRIPTIONS_PER_SOCKET} subscriptions.`)];
        }
        return startSubscription(services, this.logs, present(extra.caller), payload).catch((error: unknown) => [
          locatedError(error, undefined),
        ]);
      },
      // Opened by `onSubscribe`, where a failure can still be sent as the protocol's error message.
      subscribe: ({ rootValue }) => rootValue as Feed,
      onNext: (_context, _id, _payload, _args, { data, errors }) => ({ data, errors: errors && this.format(errors) }),
      onError: (_context, _id, _payload, errors) => this.format(errors),
    });
  }

  accept(webSocket: WebSocket, opening: IncomingMessage): void {
    const socket = new BoundedSocket(webSocket, this.services.logger);
    if (this.isClosing) socket.close(GOING_AWAY, 'The server is stopping.');
    else if (this.sockets.size >= MAX_SOCKETS) socket.close(TRY_AGAIN_LATER, 'The server has too many sockets open.');
    else this.serve(socket, opening);
  }

  async close(): Promise<void> {
    this.isClosing = true;
    for (const socket of this.sockets) socket.close(GOING_AWAY, 'The server is stopping.');
    await Promise.all([this.callers.stop(), this.logs.stop()]);
  }

  private serve(socket: BoundedSocket, opening: IncomingMessage): void {
    const endSubscriptions = this.protocol.opened(socket, { socket, opening });
    // As when the client speaks another protocol.
    if (socket.closed.aborted) return;
    this.sockets.add(socket);
    socket.closed.addEventListener('abort', () => {
      this.sockets.delete(socket);
      endSubscriptions().catch((err: unknown) => this.services.logger.error({ err }, 'could not end subscriptions'));
    });
  }

  private async admit(connection: Connection, parameters: Record<string, unknown>): Promise<boolean> {
    const { socket, opening } = connection;
    try {
      const credential = credentialOf(opening, parameters, this.services.settings);
      const turnAway = (reason: string): void => socket.close(CloseCode.Forbidden, reason);
      connection.caller = await this.callers.admit(credential, socket.closed, turnAway);
      return true;
    } catch (error) {
      const { message, extensions } = describeError(error, this.services.logger);
      // A close frame has room for only a short reason.
      const reason = error instanceof DeniedError ? message : 'The key could not be checked just now.';
      socket.close(extensions?.retryable ? TRY_AGAIN_LATER : CloseCode.Forbidden, reason);
      return false;
    }
  }

  private format(errors: readonly GraphQLError[]): GraphQLFormattedError[] {
    return errors.map((error) => ({
      ...describeError(causeOf(error), this.services.logger),
      locations: error.locations,
      path: error.path,
    }));
  }
}

/** graphql-js and graphql-ws each wrap what was thrown. */
function causeOf(error: Error): Error {
  return error instanceof GraphQLError && error.originalError ? causeOf(error.originalError) : error;
}

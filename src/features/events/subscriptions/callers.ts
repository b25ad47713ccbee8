import type { Principal } from '../../../platform/access/principal';
import { type Credential, LAPSED } from '../../../platform/access/principals';
import { Poller } from '../../../platform/database/poller';
import { DeniedError } from '../../../platform/graphql/errors';
import type { Services } from '../../../platform/services';
import { pluck } from '../../../platform/values/collections';

export const MAX_SOCKETS_PER_KEY = 250;
export const MAX_SOCKETS_PER_TENANT = 2_000;
const POLL_INTERVAL_MS = 400;

/** Who is behind one socket. */
export interface Caller {
  principal: Principal;
  /** Throws once the principal has lapsed, or has another role. */
  authenticate(): Promise<Principal>;
  /** Closes the socket. */
  turnAway(): void;
}

/** The sockets that have shown a key or a session. One query for all of them finds the principals that have lapsed since. */
export class Callers {
  private readonly callers = new Set<Caller>();
  private readonly poller: Poller;

  constructor(private readonly services: Services) {
    const options = { task: "check sockets' keys", logger: services.logger, intervalMs: POLL_INTERVAL_MS };
    this.poller = new Poller(() => this.turnAwayLapsed(), options);
  }

  /** The caller counts against its limits until `closed` is aborted. */
  async admit(credential: Credential, closed: AbortSignal, close: (reason: string) => void): Promise<Caller> {
    const refusal = LAPSED[credential.kind];
    const principal = await this.services.principals.authenticate(credential);
    if (!principal) throw new DeniedError('UNAUTHENTICATED', refusal);
    this.checkRoomFor(principal);

    const authenticate = async (): Promise<Principal> => {
      const present = await this.services.principals.authenticate(credential);
      if (present?.role !== principal.role) throw new DeniedError('UNAUTHENTICATED', refusal);
      return present;
    };
    const caller = { principal, authenticate, turnAway: () => close(refusal) };
    if (closed.aborted) return caller;
    this.callers.add(caller);
    closed.addEventListener('abort', () => this.callers.delete(caller));
    if (this.callers.size === 1) this.poller.nudge();
    return caller;
  }

  stop(): Promise<void> {
    return this.poller.stop();
  }

  private checkRoomFor({ id, tenantId }: Principal): void {
    const ofTenant = [...this.callers].filter(({ principal }) => principal.tenantId === tenantId);
    if (ofTenant.length >= MAX_SOCKETS_PER_TENANT) {
      throw new DeniedError('RATE_LIMITED', `A tenant may have ${MAX_SOCKETS_PER_TENANT} sockets open on one server.`);
    }
    if (ofTenant.filter(({ principal }) => principal.id === id).length >= MAX_SOCKETS_PER_KEY) {
      throw new DeniedError('RATE_LIMITED', `A caller may have ${MAX_SOCKETS_PER_KEY} sockets open on one server.`);
    }
  }

  private async turnAwayLapsed(): Promise<void> {
    if (this.callers.size === 0) return;
    const lapsed = new Set(await this.services.principals.lapsedAmong(pluck([...this.callers], 'principal')));
    for (const caller of this.callers) if (lapsed.has(caller.principal)) caller.turnAway();
  }
}

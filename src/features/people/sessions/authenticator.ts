import type { Principal } from '../../../platform/access/principal';
import type { Credential, PrincipalSource, SourceServices } from '../../../platform/access/principals';
import { pluck } from '../../../platform/values/collections';
import type { SecretLookUp } from '../../access/secret-look-up';
import { User } from '../user.entity';
import { asPrincipal, Person } from './person';
import { isLive, Session } from './session.entity';
import { isAccepted, sessionLookUp } from './visitor';

const NOTE_USE_EVERY_MS = 60_000;
const CHANGES_ACCESS = /^(user|tenant)\./;

/** Finds the person behind a session's secret. */
export class SessionAuthenticator implements PrincipalSource {
  private readonly sessions: SecretLookUp<Session, Person>;

  constructor(private readonly services: SourceServices) {
    this.sessions = sessionLookUp(services.database);
    // Other servers follow within half a second.
    services.writer.on('committed', ({ eventTypes }) => {
      if (eventTypes.some((type) => CHANGES_ACCESS.test(type))) this.sessions.forget();
    });
  }

  async authenticate(credential: Credential): Promise<Person | undefined> {
    if (credential.kind !== 'session') return undefined;
    const person = await this.sessions.find(credential.secret);
    const now = this.services.clock();
    if (!isAccepted(person, credential, now) || person.mustEnrol) return undefined;
    if (!credential.isPassive && now.getTime() - person.session.lastUsedAt.getTime() >= NOTE_USE_EVERY_MS)
      await this.noteUse(person.session, now);
    return person;
  }

  async find(tenantId: string, id: string): Promise<Principal | undefined> {
    const user = await this.services.database.run('read', tenantId, (transaction) => transaction.find(User, id));
    return user?.status === 'ACTIVE' ? asPrincipal(user) : undefined;
  }

  async lapsedAmong(principals: Principal[]): Promise<Principal[]> {
    const people = principals.filter((principal) => principal instanceof Person);
    if (people.length === 0) return [];
    const found = await this.sessions.findByHashes(pluck(people, 'secretHash'), pluck(people, 'tenantId'));
    const now = this.services.clock();
    return people.filter(({ role }, index) => {
      const present = found[index];
      return present?.role !== role || present.mustEnrol || !isLive(present.session, now);
    });
  }

  private async noteUse(session: Session, lastUsedAt: Date): Promise<void> {
    // First, so that the requests which share this look-up do not write it too.
    session.lastUsedAt = lastUsedAt;
    await this.services.database.run('control', session.tenantId, (transaction) =>
      transaction.updateWhere(Session, { id: session.id }, { lastUsedAt }),
    );
  }
}

// Who is behind a cookie.
import type { FastifyRequest } from 'fastify';
import { type Credential, LAPSED } from '../../../platform/access/principals';
import type { Database } from '../../../platform/database/database';
import { overQuota } from '../../../platform/graphql/quota';
import { sessionIn } from '../../../platform/http/cookies';
import type { Services } from '../../../platform/services';
import { getOrCreate } from '../../../platform/values/collections';
import { SecretLookUp } from '../../access/secret-look-up';
import { AuthError } from '../auth-error';
import { peopleBehind, type Person } from './person';
import { isLive, Session } from './session.entity';

export const SESSION_SECRET = 'qs';

const lookUps = new WeakMap<Database, SecretLookUp<Session, Person>>();

export function sessionLookUp(database: Database): SecretLookUp<Session, Person> {
  return getOrCreate(lookUps, database, () => new SecretLookUp(database, SESSION_SECRET, Session, peopleBehind));
}

export function isAccepted(person: Person | undefined, { expectedId }: Credential, now: Date): person is Person {
  return person !== undefined && isLive(person.session, now) && (expectedId ?? person.id) === person.id;
}

/** As the database has it now. It also finds someone who must enrol. */
export async function findPerson(services: Services, request: FastifyRequest): Promise<Person | undefined> {
  const credential = sessionIn(request.raw, services.settings);
  if (!credential) return undefined;
  const person = await sessionLookUp(services.database).findAfresh(credential.secret);
  return isAccepted(person, credential, services.clock()) ? person : undefined;
}

export async function requirePerson(services: Services, request: FastifyRequest): Promise<Person> {
  const person = await findPerson(services, request);
  if (!person) throw new AuthError('UNAUTHENTICATED', LAPSED.session);
  return person;
}

/** Also refuses someone who has yet to set up the codes that their tenant requires, and charges their quota. */
export async function requireEnrolledPerson(services: Services, request: FastifyRequest): Promise<Person> {
  const person = await requirePerson(services, request);
  if (person.mustEnrol) throw new AuthError('UNAUTHENTICATED', 'Your firm requires one-time codes. Set them up first.');
  const charged = await services.quotas.charge(person, 1);
  if (!charged.isAdmitted) throw overQuota(1, charged);
  return person;
}

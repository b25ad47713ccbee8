// That the provider has vouched for a browser, kept while its person chooses a firm and gives a code.
import { randomBytes } from 'node:crypto';
import type { Services } from '../../../platform/services';
import { hashSecret } from '../../access/secrets';
import { readName } from '../change-name';
import { readEmail } from '../email-address';
import { databaseTurns } from '../turns';
import type { Claims } from './provider';

export const PROOF_MINUTES = 10;

export interface Proof {
  email: string;
  name: string | null;
}

/** Undefined unless the provider has verified the address. Some send their answer as text. */
export function proofIn({ email: claimed, email_verified: isVerified, name }: Claims): Proof | undefined {
  if (typeof claimed !== 'string' || (isVerified !== true && isVerified !== 'true')) return undefined;
  // An address with the Kelvin sign is not the one with a k, which is what lower case would make of it.
  const email = claimed === claimed.trim().normalize() ? readEmail(claimed) : undefined;
  return email ? { email, name: (typeof name === 'string' ? readName(name) : undefined) ?? null } : undefined;
}

/** Gives the secret for the browser. */
export async function keepProof(services: Services, { email, name }: Proof): Promise<string> {
  const secret = randomBytes(32).toString('base64url');
  await ask(
    services,
    `WITH forgotten AS (DELETE FROM provider_proofs WHERE expires_at <= $4)
     INSERT INTO provider_proofs (secret_hash, email, name, expires_at)
     VALUES ($1, $2, $3, $4::timestamptz + interval '${PROOF_MINUTES} minutes')`,
    [hashSecret(secret), email, name, services.clock()],
  );
  return secret;
}

export async function findProof(services: Services, secret: string): Promise<Proof | undefined> {
  const sql = 'SELECT email, name FROM provider_proofs WHERE secret_hash = $1 AND expires_at > $2';
  const [proof] = await ask<Proof>(services, sql, [hashSecret(secret), services.clock()]);
  return proof;
}

export async function forgetProof(services: Services, secret: string): Promise<void> {
  await ask(services, 'DELETE FROM provider_proofs WHERE secret_hash = $1', [hashSecret(secret)]);
}

function ask<Row>({ database }: Services, sql: string, values: unknown[]): Promise<Row[]> {
  return databaseTurns.take(() => database.administer<Row>(sql, values));
}

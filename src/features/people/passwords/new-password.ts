import type { Services } from '../../../platform/services';
import { badField } from '../auth-error';
import { findUsersByEmail } from '../sign-in';
import { isGuessable, MIN_PASSWORD_LENGTH } from './guessable';
import { hashPassword } from './hashing';

const MAX_PASSWORD_LENGTH = 256;
const GUESSABLE =
  'This password is common or easy to guess. Try several unrelated words, and leave out your own and your firm’s name.';

interface Owner {
  email: string;
  name: string | null;
  firmName: string;
}

/** Refuses a password that is short or easy to guess. */
export async function hashNewPassword(
  services: Services,
  password: string,
  { email, name, firmName }: Owner,
): Promise<string> {
  const { length } = Array.from(password);
  if (length < MIN_PASSWORD_LENGTH || length > MAX_PASSWORD_LENGTH) {
    throw badField('password', `A password must have ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`);
  }
  if (await isGuessable(password, [email, name ?? '', firmName])) throw badField('password', GUESSABLE);
  return hashPassword(password, await findUsersByEmail(services, email));
}

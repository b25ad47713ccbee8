import type { ZxcvbnFactory } from '@zxcvbn-ts/core';
import type { Services } from '../../../platform/services';
import { badField } from '../auth-error';
import { type Allowance, countGuess } from '../guesses';
import { findUsersByEmail } from '../sign-in';
import { hashPassword } from './hashing';

export const MIN_PASSWORD_LENGTH = 12;
export const MAX_PASSWORD_LENGTH = 256;
/** zxcvbn's score for a password that takes over 10⁸ guesses. */
const MIN_SCORE = 3;
const OWN_WORDS = ['quittance', 'invoice', 'invoices', 'billing', 'ledger', 'accounts', 'admin'];
/** The estimate runs on the main thread, so it reads only the start of a long password, and not too often. */
const ESTIMATED = { maxLength: 40, l33tMaxSubstitutions: 8 };
const ESTIMATES: Allowance = { atOnce: 60, everySeconds: 5 };

interface Owner {
  email: string;
  name: string | null;
  firmName: string;
}

let estimator: Promise<ZxcvbnFactory> | undefined;

/** Refuses a password that is short or easy to guess. */
export async function hashNewPassword(services: Services, password: string, owner: Owner): Promise<string> {
  const { length } = Array.from(password);
  if (length < MIN_PASSWORD_LENGTH || length > MAX_PASSWORD_LENGTH) {
    throw badField('password', `A password must have ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`);
  }
  await countGuess(services, `new password ${owner.email} ${owner.firmName}`, ESTIMATES);
  if ((await (estimator ??= loadEstimator())).check(password, wordsAbout(owner)).score < MIN_SCORE) {
    const message =
      'This password is common or easy to guess. Try several unrelated words, and leave out your own and your firm’s name.';
    throw badField('password', message);
  }
  return hashPassword(password, await findUsersByEmail(services, owner.email));
}

function wordsAbout({ email, name, firmName }: Owner): string[] {
  const texts = [email, name ?? '', firmName];
  const words = texts.map((text) => text.split(/[^\p{L}\p{N}]+/u));
  return [...texts, ...words.flat(), ...words.map((each) => each.join('')), ...OWN_WORDS].filter(Boolean);
}

/** Its lists are large, and most processes never need them. */
async function loadEstimator(): Promise<ZxcvbnFactory> {
  const [core, { dictionary, adjacencyGraphs }] = await Promise.all([
    import('@zxcvbn-ts/core'),
    import('@zxcvbn-ts/language-common'),
  ]);
  return new core.ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs, ...ESTIMATED });
}

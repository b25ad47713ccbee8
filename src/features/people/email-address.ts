import { isEmail } from 'class-validator';
import { badField } from './auth-error';

export const ADDRESS_RULE = 'be one address, such as name@example.com';

/** The one spelling under which an address is stored, or undefined if it is none. */
export function readEmail(text: string): string | undefined {
  const email = text.trim().toLowerCase().normalize();
  return isEmail(email) && !/\p{Cc}/u.test(email) ? email : undefined;
}

export function emailIn(text: string): string {
  const email = readEmail(text);
  if (!email) throw badField('email', `email must ${ADDRESS_RULE}.`);
  return email;
}

import { counted } from '../values/words';

/** Its name, after the firm's own number if it has one. */
export function accountTitle({ name, number }: { name: string; number: string | null }): string {
  return number === null ? name : `${number} ${name}`;
}

/** What stands beside a parent's title. */
export function subAccountNote({ subAccountCount }: { subAccountCount: number }): string | undefined {
  return subAccountCount > 0 ? counted(subAccountCount, 'sub-account') : undefined;
}

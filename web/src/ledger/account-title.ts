/** Its name, after the firm's own number if it has one. */
export function accountTitle({ name, number }: { name: string; number: string | null }): string {
  return number === null ? name : `${number} ${name}`;
}

/** The request itself is wrong, so sending it again cannot help. The message is for the caller. */
export class BadInputError extends Error {}

/** The work could not be done just now, and may or may not have taken effect. The message is for the caller. */
export class UnavailableError extends Error {}

/** The start of a caller's text, as a message repeats it. */
export function quote(text: string): string {
  return JSON.stringify(text.slice(0, 40));
}

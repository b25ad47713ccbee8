import type { UserError } from '../../platform/values/refusal';
import { loadSteps } from '../../platform/writer/steps';
import { quoted } from '../spreadsheets/words';

/** `loadSteps`, for inputs that were read from a file's rows. */
export const loadRowSteps: typeof loadSteps = (books, operation, inputs) =>
  loadSteps(books, operation, inputs, withValue);

/** The API's callers see their own input beside the message. Whoever sends a file has to look for it. */
function withValue(error: UserError, input: unknown): UserError {
  const path = error.field?.slice(1) ?? [];
  const value = path.reduce<unknown>((parent, name) => Reflect.get(Object(parent) as object, name), input);
  const isQuoted = typeof value === 'string' && !error.message.includes(value);
  return isQuoted ? { ...error, message: `${error.message} The file has ${quoted(value)}.` } : error;
}

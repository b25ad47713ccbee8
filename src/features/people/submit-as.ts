import type { Principal } from '../../platform/access/principal';
import type { Services } from '../../platform/services';
import { present } from '../../platform/values/collections';
import type { Operation, Plain } from '../../platform/writer/operation';
import { AuthError, deadLink } from './auth-error';
import { asPrincipal } from './sessions/person';
import { User } from './user.entity';

/** Runs an operation for a route under /auth. None of its input is fingerprinted, since some of it is secret. */
export async function submitAs<Input extends object, Result extends object>(
  { writer }: Pick<Services, 'writer'>,
  actor: User | Principal,
  operation: Operation<Input, Result>,
  input: Plain<NoInfer<Input>>,
): Promise<Result> {
  const principal = actor instanceof User ? asPrincipal(actor) : actor;
  const { result, userErrors } = await writer.submit(principal, operation, {} as Omit<Input, keyof Input>, {
    generated: input as Input,
  });
  if (result) return result;
  const { message, field: [, field] = [] } = present(userErrors[0]);
  throw field === 'token' ? deadLink() : new AuthError('BAD_USER_INPUT', message, { field });
}

import { MAX_NAME_LENGTH } from '../../platform/graphql/rules';
import type { Operation } from '../../platform/writer/operation';
import { oneLine } from '../documents/text';
import { badField } from './auth-error';
import { emitAbout, findUser } from './user-changes';
import { User } from './user.entity';

export const changeName: Operation<{ userId: string; name: string }, { user: User }> = {
  name: 'changeName',
  returns: { user: User },

  async decide(books, { userId, name }) {
    const user = await findUser(books, userId);
    if (user.name === name) return { user };
    books.update(user, { name });
    emitAbout(books, 'user.renamed', user);
    return { user };
  },
};

/** A name, on one line. */
export function readName(text: string): string | undefined {
  const name = oneLine(text.toWellFormed());
  return name === '' || name.length > MAX_NAME_LENGTH ? undefined : name;
}

export function nameIn(text: string, field = 'name'): string {
  const name = readName(text);
  if (!name) throw badField(field, `Give a name, of at most ${MAX_NAME_LENGTH} characters.`);
  return name;
}

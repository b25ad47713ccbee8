import type { Services } from '../../platform/services';
import type { Books } from '../../platform/writer/books';
import type { Person } from './sessions/person';
import type { User } from './user.entity';

/** What a later feature adds to signing in. */
export interface SignInExtension {
  /** More members for GET /auth/state. */
  state?(services: Services, person: Person | undefined): object | Promise<object>;
  /** Throws unless this is a code of the user's, who has codes. It throttles guesses itself. */
  checkCode?: (services: Services, user: User, code: string) => Promise<void>;
  /** Runs in the commit that removes the user. */
  onRemove?(books: Books, user: User): Promise<void>;
}

declare module '../../platform/features' {
  interface Feature {
    signIn?: SignInExtension;
  }
}

import pLimit, { type Limit } from 'p-limit';
import { UnavailableError } from '../../platform/values/errors';

const MAX_WAITING_SIGN_INS = 200;

/** A bounded queue for work that strangers can ask for. */
export class Turns {
  private readonly limit: Limit;

  constructor(atOnce: number) {
    this.limit = pLimit(atOnce);
  }

  async take<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.limit.pendingCount >= MAX_WAITING_SIGN_INS) throw new UnavailableError('Too many sign-ins are waiting.');
    return this.limit(work);
  }
}

/** The rest of the `control` pool stays free for the look-ups of keys and sessions. */
export const databaseTurns = new Turns(1);

import { EventEmitter, once } from 'node:events';
import { type Answer, ApiError } from './protocol';

/** Stands between a request and its work. With no answer, the connection is cut. */
type Fault = (work: () => Answer) => Promise<Answer | undefined> | Answer | undefined;

/** Ways for Stripe to go wrong. Each takes a route's name, or `*`, and lasts for `times` requests or until `clear`. */
export class Faults {
  private planned: { route: string; times: number; fault: Fault }[] = [];

  /** Answers with this status, having done nothing. */
  fail(route: string, status = 500, times = Infinity) {
    this.add(route, times, () => new ApiError(status, `The stand-in was told to answer ${status}.`).answer);
  }

  /** Does the work, and cuts the connection. */
  loseReply(route: string, times = Infinity) {
    this.add(route, times, (work) => void work());
  }

  /** Does nothing, and never answers. */
  hang(route: string, times = Infinity) {
    this.add(route, times, () => new Promise(() => undefined));
  }

  /** Holds one request up, before its work or after it, until `release`. That resolves once the work is done. */
  delay(route: string, when: 'before' | 'after' = 'after') {
    const gate = new EventEmitter();
    const [arrived, released, done] = [once(gate, 'arrived'), once(gate, 'released'), once(gate, 'done')];
    this.add(route, 1, async (work) => {
      const early = when === 'after' ? work() : undefined;
      gate.emit('arrived');
      await released;
      const answer = early ?? work();
      gate.emit('done');
      return answer;
    });
    return { arrived, release: () => (gate.emit('released'), done) };
  }

  add(route: string, times: number, fault: Fault) {
    this.planned.push({ route, times, fault });
  }

  clear() {
    this.planned = [];
  }

  apply(route: string, work: () => Answer) {
    const plan = this.planned.find((each) => each.times > 0 && [route, '*'].includes(each.route));
    if (!plan) return work();
    plan.times--;
    return plan.fault(work);
  }
}

import { present } from '../../src/platform/values/collections';
import type { Operation } from '../../src/platform/writer/operation';
import { type BenchBooks, type Firm, inBatches } from '../books';
import type { Server } from '../lab';
import { Caller, range } from '../load';
import { idsIn, mutate } from '../requests';

/** The firm on which a line runs, with the means to prepare for it. */
export class Scene {
  readonly examples: Record<string, string> = {};
  private customersNamed = 0;

  constructor(
    readonly books: BenchBooks,
    readonly firm: Firm,
    readonly server: Server,
    /** 1 at the usual size, and 10 at ten times that. */
    readonly times = 1,
  ) {}

  nextCustomerId(): string {
    const { customerIds } = this.firm;
    return present(customerIds[this.customersNamed++ % customerIds.length]);
  }

  /** `usualCount`, or ten times that. */
  sized(usualCount: number): number {
    return this.books.lab.scaled(usualCount) * this.times;
  }

  many<Item>(usualCount: number, make: (index: number) => Item): Promise<Awaited<Item>[]> {
    return inBatches(range(this.sized(usualCount)), (index) => Promise.resolve(make(index)));
  }

  /** Through the writer in this process, which is the quick way. */
  do<Input extends object, Result extends object, Loaded>(
    operation: Operation<Input, Result, Loaded>,
    input: NoInfer<Input>,
  ): Promise<Result> {
    return this.books.do(this.firm, operation, input);
  }

  /** Through the server, which wakes its worker. Gives the first id in the payload. */
  mutate(mutation: string, input: object): Promise<string> {
    return this.call((caller) => mutate(caller, this.firm, mutation, input));
  }

  /** The reply's text. */
  ask(query: string): Promise<string> {
    return this.call((caller) => caller.send(this.firm.apiKey, `{ ${query} }`));
  }

  async findIds(query: string): Promise<string[]> {
    return idsIn(await this.ask(query));
  }

  private async call<Result>(work: (caller: Caller) => Promise<Result>): Promise<Result> {
    const caller = new Caller(this.server.url);
    return work(caller).finally(() => caller.close());
  }
}

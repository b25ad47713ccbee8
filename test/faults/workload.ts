import { Client } from './client';
import type { History } from './history';
import { Network } from './network';
import { Random } from './random';
import { newCustomer } from './stories/billing';
import type { Story } from './stories/story';

/** Clients that keep every tenant busy. */
export class Workload {
  private clientCount = 0;
  private isStopping = false;
  private readonly underWay = new Set<Promise<unknown>>();
  private fail?: (error: unknown) => void;

  constructor(
    readonly network: Network,
    readonly histories: History[],
    private readonly seed: string,
    private readonly maxLateCopies?: number,
  ) {}

  newClient(history: History, network = this.network) {
    const name = `client-${++this.clientCount}`;
    return new Client(name, network, history, new Random(`${this.seed} ${name}`), this.maxLateCopies);
  }

  /** One write, which only this server is asked for. */
  async writeThrough(serverUrl: string, history: History) {
    const network = new Network([serverUrl]);
    await newCustomer(this.newClient(history, network));
    await network.drain();
    await network.close();
  }

  /** Starts one more client, with a customer of its own. */
  add(story: Story, history: History) {
    const client = this.newClient(history);
    const telling = newCustomer(client).then((customerId) => story(client, customerId));
    this.underWay.add(telling);
    telling.then(() => this.underWay.delete(telling), this.fail);
  }

  /** Resolves after `stop`, once every key has a definite answer. It rejects if a client is told something impossible. */
  async run(mix: Story[], clientsOf: (tenantIndex: number) => number) {
    const failed = new Promise((_resolve, reject) => (this.fail = reject));
    const keepBusy: Story = async (client, customerId) => {
      while (!this.isStopping) await client.random.pick(mix)(client, customerId);
    };
    for (const [index, history] of this.histories.entries()) {
      for (let count = 0; count < clientsOf(index); count++) this.add(keepBusy, history);
    }
    while (this.underWay.size > 0) await Promise.race([failed, Promise.all(this.underWay)]);
    await this.network.drain();
  }

  stop() {
    this.isStopping = true;
  }
}

import { hash } from 'node:crypto';

/** A repeatable series of choices. Each client and each series of faults has its own. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  /** Both ends are included. */
  between(low: number, high: number) {
    return low + (hash('sha1', `${this.seed} ${this.drawn++}`, 'buffer').readUInt32BE() % (high - low + 1));
  }

  oneIn(count: number) {
    return this.between(1, count) === 1;
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.between(0, items.length - 1)]!;
  }

  shuffle<Item>(items: readonly Item[]) {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]!);
  }
}

import { present } from '../values/collections';

/** Bounds the work that each holder has under way in this process. */
export class UnderWay {
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly limit: number,
    private readonly refusal: () => Error,
  ) {}

  async run<Result>(holder: string, work: () => Result | PromiseLike<Result>): Promise<Result> {
    const others = this.counts.get(holder) ?? 0;
    if (others >= this.limit) throw this.refusal();
    this.counts.set(holder, others + 1);
    try {
      return await work();
    } finally {
      const left = present(this.counts.get(holder)) - 1;
      if (left > 0) this.counts.set(holder, left);
      else this.counts.delete(holder);
    }
  }
}

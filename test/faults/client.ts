import { setTimeout as sleep } from 'node:timers/promises';
import { getOrCreate } from '../../src/platform/values/collections';
import { mutationText, type Reply, schema } from '../support/firm';
import { describeEntries, type Entries, type History, type Intent, isRefusal } from './history';
import type { Network, Request } from './network';
import type { Random } from './random';
import { CURRENCY } from './stories/story';

/** What a mutation should do to the books if it is not refused. */
export type Effect = Pick<Intent, 'creates' | 'subjectId' | 'reserves' | 'closesId'> & { posts?: Entries };

/** A request's text, and an intent for each of its payloads. */
interface Call {
  body: string;
  intents: Intent[];
}

const MAX_COPIES = 4;
export const DEFAULT_LATE_COPIES = 6;
const REMEMBERED_CALLS = 50;
const LARGE_BODY_LENGTH = 100_000;
const FIRST_PATIENCE_MS = 2_000;
const MAX_PATIENCE_MS = 16_000;

/** Below the most that a tenant may store. */
const MAX_UPLOADS = 900;

const BALANCES = `{ accounts { nodes { type balance(currency: "${CURRENCY}") { minorUnits } } }
  trialBalance(currency: "${CURRENCY}") { totalDebits { minorUnits } totalCredits { minorUnits } } }`;

/** The fields of payloads that have no record to name. */
const COUNTS = ['changed'];

const documents = new Map<string, string>();

/** An impatient caller of one tenant. It duplicates its requests, and retries by the rules of docs/idempotency.md. */
export class Client {
  private readonly earlierCalls: Call[] = [];
  private nameCount = 0;
  private lastRefusal = '';

  constructor(
    private readonly name: string,
    private readonly network: Network,
    readonly history: History,
    readonly random: Random,
    private readonly maxLateCopies = DEFAULT_LATE_COPIES,
  ) {}

  uniqueName() {
    return `${this.name}-${++this.nameCount}`;
  }

  /** The id of the payload's `field`, or `refused CODE`. The field may be a path, such as `hold.transaction`, or a count. */
  attempt(mutation: string, field: string, input: object, effect: Effect) {
    return this.send(this.intend(mutation, effect), field, input);
  }

  /** Sends a request again that was answered before this client's time. */
  resend(key: string, mutation: string, field: string, input: object, answer: string) {
    const intent = { key, mutation, answers: [answer], firstAnswerCount: 1 };
    this.history.intents.push(intent);
    return this.send(intent, field, input);
  }

  async mutate(...request: Parameters<Client['attempt']>) {
    return this.accepted(request[0], await this.attempt(...request));
  }

  async beRefused(code: string, ...request: Parameters<Client['attempt']>) {
    const answer = await this.attempt(...request);
    if (answer !== `refused ${code}`)
      throw new Error(`${request[0]} should have been refused as ${code}, but gave ${answer}`);
  }

  async mutateInBulk(mutation: string, field: string, items: { input: object; effect: Effect }[]) {
    const { name, type } = schema.getMutationType()!.getFields()[mutation]!.args[0]!;
    const query = `mutation ($all: ${type}) { ${mutation}(${name}: $all) { replayed userErrors { code } ${selectionOf(field)} } }`;
    const intents = items.map(({ effect }) => this.intend(mutation, effect));
    const all = items.map(({ input }, index) => ({ idempotencyKey: intents[index]!.key, input }));
    await this.call({ body: JSON.stringify({ query, variables: { all } }), intents });
    return intents.map(({ answers }) => this.accepted(mutation, answers[0]!));
  }

  async repeatEarlierCalls() {
    for (const call of this.earlierCalls) await this.sendUntilAnswered(call, 1);
  }

  /** For a request that is safe to repeat without a key. */
  async ask(request: Request) {
    for (let retryCount = 0; ; retryCount++) {
      const reply = await this.post(request);
      if (reply && !reply.errors) return reply;
      await backOff(retryCount);
    }
  }

  async query(query: string) {
    return (await this.ask(this.graphql(JSON.stringify({ query })))).data;
  }

  /** Counts these uploads, and tells whether the tenant has room for them. */
  mayUpload(count = 1) {
    return (this.history.uploadCount += count) <= MAX_UPLOADS;
  }

  async upload(rows: unknown[][]): Promise<string> {
    const body = rows.map((cells) => `${cells.join()}\n`).join('');
    return (await this.ask({ path: '/uploads', token: this.history.apiKey, type: 'text/csv', body })).id;
  }

  async readBalances() {
    const data = await this.query(BALANCES);
    const { accounts, trialBalance } = data;
    let netDebit = 0n;
    for (const { type, balance } of accounts.nodes)
      netDebit += BigInt(balance.minorUnits) * (['ASSET', 'EXPENSE'].includes(type) ? 1n : -1n);
    if (netDebit !== 0n || trialBalance.totalDebits.minorUnits !== trialBalance.totalCredits.minorUnits)
      this.history.surprises.push(`a read saw unbalanced books: ${JSON.stringify(data)}`);
    this.history.readCount++;
  }

  private accepted(mutation: string, answer: string) {
    if (!isRefusal(answer)) return answer;
    throw new Error(`${mutation} should have succeeded, but was ${answer}. The last refusal was ${this.lastRefusal}`);
  }

  private intend(mutation: string, { posts, ...effect }: Effect) {
    const intent: Intent = {
      key: this.uniqueName(),
      mutation,
      ...effect,
      posts: posts && describeEntries(posts),
      answers: [],
      firstAnswerCount: 0,
    };
    this.history.intents.push(intent);
    return intent;
  }

  private async send(intent: Intent, field: string, input: object) {
    const query = getOrCreate(documents, `${intent.mutation} ${field}`, () =>
      mutationText(intent.mutation, selectionOf(field)),
    );
    await this.call({ body: JSON.stringify({ query, variables: { key: intent.key, input } }), intents: [intent] });
    return intent.answers[0]!;
  }

  private async call(call: Call) {
    if (call.body.length > LARGE_BODY_LENGTH) return this.sendUntilAnswered(call, 1);
    await this.sendUntilAnswered(call, this.random.between(1, MAX_COPIES));

    // Copies that the network had delayed. They arrive after the books have moved on, perhaps after a crash.
    if (this.earlierCalls.push(call) > REMEMBERED_CALLS) this.earlierCalls.shift();
    const lateCount = this.random.between(0, this.maxLateCopies);
    if (lateCount > 0) await this.sendUntilAnswered(this.random.pick(this.earlierCalls), lateCount);
  }

  /** It never cancels a copy: one that it has stopped waiting for may still be run, and its answer still counts. */
  private async sendUntilAnswered(call: Call, copyCount: number) {
    let answered: (value: true) => void;
    const answer = new Promise<true>((resolve) => (answered = resolve));
    for (let retryCount = 0; ; retryCount++) {
      const copies = Array.from({ length: retryCount === 0 ? copyCount : 1 }, async () => {
        if (await this.sendCopy(call)) answered(true);
      });
      const failed = Promise.all(copies).then(() => backOff(retryCount));
      const impatient = sleep(Math.min(FIRST_PATIENCE_MS * 2 ** retryCount, MAX_PATIENCE_MS), false, { ref: false });
      if (await Promise.race([answer, failed, impatient])) return;
    }
  }

  /** Notes each definite answer, and tells whether the whole request got one. */
  private async sendCopy({ body, intents }: Call) {
    const reply = await this.post(this.graphql(body));
    const payloads: Reply[] = Object.values(reply?.data ?? {}).flat();
    for (const [index, payload] of payloads.entries()) {
      const answer = payload && answerIn(payload);
      if (!answer) continue;
      const intent = intents[index]!;
      if (!intent.answers.includes(answer)) intent.answers.push(answer);
      if (isRefusal(answer)) this.lastRefusal = JSON.stringify(payload.userErrors);
      if (!payload.replayed) intent.firstAnswerCount++;
    }
    return Boolean(reply && !reply.errors);
  }

  private graphql(body: string): Request {
    return { path: '/graphql', token: this.history.apiKey, type: 'application/json', body };
  }

  private async post(request: Request) {
    const reply = await this.network.post(this.network.pick(this.random), request);
    if (!reply?.errors || reply.errors.every(({ extensions }: Reply) => extensions?.retryable)) return reply;
    throw new Error(`A sound request got a reply that rules out a retry: ${JSON.stringify(reply).slice(0, 500)}`);
  }
}

function backOff(retryCount: number) {
  return sleep(Math.min(50 * 2 ** retryCount, 1_000));
}

function selectionOf(field: string): string {
  if (COUNTS.includes(field)) return `record: ${field}`;
  return field.split('.').reduceRight((inner, name) => `record: ${name} { ${inner} }`, 'id');
}

function answerIn({ userErrors, record }: Reply) {
  if (userErrors.length > 0) return `refused ${userErrors[0].code}`;
  return typeof record === 'number' ? String(record) : ((record?.record ?? record)?.id as string | undefined);
}

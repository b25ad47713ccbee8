import type { Firm, Reply } from '../support/firm';
import { billingRules } from './billing-rules';
import { ledgerRules } from './ledger-rules';
import type { Model } from './model';
import { paymentRules } from './payment-rules';
import type { Mutation, Workload } from './workload';

const RULES = { ...billingRules, ...paymentRules, ...ledgerRules };

const NEW_IDS: Partial<Record<Mutation, string>> = {
  createInvoice: 'invoice { id lines { id } }',
  importInvoices: 'invoice { id lines { id } }',
  settleInvoice: 'payment { id }',
  recordPayment: 'payment { id }',
  refundPayment: 'refund { id }',
  postTransaction: 'transaction { id }',
};

const LIST_FORMS: Partial<Record<Mutation, [field: string, argument: string, type: string]>> = {
  importInvoices: ['importInvoices', 'imports', 'InvoiceImport'],
  settleInvoice: ['settleInvoices', 'settlements', 'Settlement'],
};

interface Request {
  mutation: Mutation;
  idempotencyKey: string;
  input?: object;
}

/** Sends each request to the server and to the model, and holds one answer against the other. */
export class Run {
  /** The mutations that have succeeded, and the codes with which any was refused. */
  readonly outcomes = new Set<string>();
  private readonly history: (Request & { payload: Reply })[] = [];

  constructor(
    private readonly firm: Firm,
    private readonly model: Model,
    private readonly workload: Workload,
  ) {}

  async step() {
    const { workload } = this;
    if (this.history.length > 0 && workload.chance(12)) return this.repeat(workload.pick(this.history));

    const mutation = workload.mutation();
    const isList = mutation === 'importInvoices' || (mutation === 'settleInvoice' && workload.chance(30));
    const requests = Array.from({ length: isList ? 1 + workload.below(3) : 1 }, (_, index) =>
      this.request(mutation, workload.input(mutation), index),
    );
    const payloads = isList ? await this.sendList(requests) : [await this.sendCopies(requests[0]!)];
    requests.forEach((request, index) => {
      this.judge(request, payloads[index]);
    });
  }

  /** An earlier request comes again: as it was, under a new key, or its key with other input. */
  private async repeat({ payload: earlier, ...request }: Request & { payload: Reply }) {
    const { mutation, input } = request;
    const wasAccepted = earlier.userErrors.length === 0;
    const how = this.workload.pick(['as it was', 'new key', 'other input']);

    if (how === 'new key') {
      const copy = this.request(mutation, input);
      this.judge(copy, await this.send(copy));
    } else if (how === 'other input' && wasAccepted) {
      const other = { ...request, mutation: 'closePeriod' as const, input: { through: '2000-01-01' } };
      expect((await this.send(other)).userErrors).toMatchObject([{ code: 'IDEMPOTENCY_KEY_REUSED' }]);
    } else {
      const replayed = wasAccepted || expect.any(Boolean);
      expect(await this.send(request)).toEqual({ ...earlier, replayed });
    }
  }

  private judge(request: Request, payload: Reply) {
    const { mutation, input } = request;
    const objections = this.model.attempt(() => {
      RULES[mutation]!(this.model, input, payload);
    });
    const [refusal] = payload.userErrors;
    if (refusal ? !objections.includes(refusal.code) : objections.length > 0 || payload.replayed) {
      const { today, closedThrough } = this.model;
      const details = JSON.stringify({ today, closedThrough, request, payload, objections }, null, 2);
      throw new Error(`The server and the model disagree: ${details}`);
    }
    this.outcomes.add(refusal?.code ?? mutation);
    this.history.push({ ...request, payload });
  }

  private request(mutation: Mutation, input: object | undefined, offset = 0): Request {
    return { mutation, idempotencyKey: `request-${this.history.length + offset}`, input };
  }

  /** Now and then three copies race. All get one answer, and only one of them takes effect. */
  private async sendCopies(request: Request) {
    const copies = await Promise.all(
      Array.from({ length: this.workload.chance(10) ? 3 : 1 }, () => this.send(request)),
    );
    const original = copies.find(({ replayed }) => !replayed);
    for (const copy of copies) expect({ ...copy, replayed: false }).toEqual(original);
    if (original.userErrors.length === 0) expect(copies.filter(({ replayed }) => !replayed)).toHaveLength(1);
    return original;
  }

  private async send(request: Request) {
    const { mutation, idempotencyKey: key, input } = request;
    if (mutation === 'importInvoices') return (await this.sendList([request]))[0];
    return this.firm.attempt(mutation, input, { key, select: NEW_IDS[mutation] ?? '' });
  }

  private async sendList(requests: Request[]) {
    const { mutation } = requests[0]!;
    const [field, argument, type] = LIST_FORMS[mutation]!;
    const data = await this.firm.query(
      `mutation ($items: [${type}!]!) {
        ${field}(${argument}: $items) { replayed userErrors { code message field conflictingId } ${NEW_IDS[mutation]} }
      }`,
      { items: requests.map(({ idempotencyKey, input }) => ({ idempotencyKey, input })) },
    );
    return data[field];
  }
}

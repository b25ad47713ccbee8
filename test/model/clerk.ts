import { inspect } from 'node:util';
import type { Firm, Reply } from '../support/firm';
import type { Dice } from './dice';
import type { Party } from './outside/facts';
import { exemptionAt } from './outside/tax-office';
import { most, shift } from './units';

export function money(...fields: string[]) {
  return fields.map((field) => `${field} { minorUnits }`).join(' ');
}

const TAXES = `taxes { category percent ${money('base', 'amount')} }`;
const CONVERTED_TAX = `convertedTax { ${money('amount')} ${TAXES} }`;
export const INVOICE = `id status currency dueOn customer { id } lines { id category: taxCategory percent: taxPercent
  ${money('net', 'netCredited', 'gross', 'grossCredited')} }
  ${money('total', 'amountDue', 'amountPaid', 'amountCredited', 'amountWrittenOff')}`;
export const PAYMENT = `id externalId reversedOn amount { minorUnits } customer { id } currency: amount { currency }
  ${money('amountUnapplied', 'amountRefunded', 'amountReversed')} allocations { invoice { id } ${money('amount')} }`;

const SELECTIONS: Record<string, string> = {
  createInvoice: `invoice { id lines { ${money('net')} } }`,
  sendInvoice: `invoice { ${CONVERTED_TAX} }`,
  importInvoices: 'invoice { id lines { id } }',
  issueCreditNote: `creditNote { ${money('subtotal', 'grossSubtotal', 'platformFee', 'total')} ${TAXES} ${CONVERTED_TAX}
    lines { invoiceLine { accountCode } ${money('net')} } }`,
  applyCustomerCredit: money('amountApplied'),
  settleInvoice: 'payment { id }',
  recordPayment: 'payment { id }',
  correctPayment: 'payment { id replaces { reversedOn } }',
  refundPayment: 'refund { id }',
  postTransaction: 'transaction { id }',
  placeHold: 'hold { id }',
  captureHold: 'hold { transaction { id } }',
};

const LIST_FORMS: Record<string, [field: string, argument: string, type: string]> = {
  importInvoices: ['importInvoices', 'imports', 'InvoiceImport'],
  createInvoice: ['createInvoices', 'invoices', 'NewInvoice'],
  recordPayment: ['recordPayments', 'payments', 'NewPayment'],
  postTransaction: ['postTransactions', 'transactions', 'NewTransaction'],
  settleInvoice: ['settleInvoices', 'settlements', 'Settlement'],
  placeHold: ['placeHolds', 'holds', 'NewHold'],
  captureHold: ['captureHolds', 'holds', 'HoldCapture'],
  releaseHold: ['releaseHolds', 'holds', 'HoldRelease'],
};

interface Sent {
  mutation: string;
  key: string;
  input?: object;
  payload: Reply;
}

/** A reply with each Money as a bigint, and each record's `customerId`, `currency` and tax `rate` as plain fields. */
export function plain(reply: unknown): Reply {
  return JSON.parse(JSON.stringify(reply), (name, value) => {
    if (value?.minorUnits) return BigInt(value.minorUnits);
    if (name === 'currency') return value.currency ?? value;
    if (value?.category) return { ...value, rate: exemptionAt(value.category) ?? value.percent };
    if (value?.invoiceLine) return { ...value, ...value.invoiceLine };
    return value?.customer ? { ...value, customerId: value.customer.id } : value;
  });
}

/** Jest's own `expect` cannot report a bigint from a worker. */
export function agree(what: string, books: unknown, expected: unknown) {
  const [found, wanted] = [books, expected].map((value) =>
    inspect(value, { depth: null, breakLength: Infinity, compact: true }),
  );
  if (found !== wanted) throw new Error(`${what}: the books say ${found}, not ${wanted}`);
}

/** Works the API as a person or a flaky program would: backdating, retrying, and now and then asking the impossible. */
export class Clerk {
  closedThrough = '';
  /** The mutations that succeeded, the codes with which any was refused, and the cases that acts have noted. */
  readonly reached = new Set<string>();
  readonly diary: string[] = [];
  private readonly accepted: Sent[] = [];
  private readonly refused: Sent[] = [];
  private readonly lastPostingDays = new Map<string, string>();
  private readonly doubts = new Set<string>();

  constructor(
    readonly firm: Firm,
    private readonly dice: Dice,
    private readonly today: () => string,
  ) {}

  note(name: string, happened: unknown = true) {
    if (happened) this.reached.add(name);
  }

  async invoice(id: string) {
    return plain(await this.firm.read('Invoice', id, INVOICE));
  }

  async payment(id: string) {
    return plain(await this.firm.read('Payment', id, PAYMENT));
  }

  /** Oldest first. */
  async latest(field: 'invoices' | 'payments'): Promise<Reply[]> {
    const data = await this.firm.query(
      `{ ${field}(first: 12) { nodes { ${field === 'invoices' ? INVOICE : PAYMENT} } } }`,
    );
    return plain(data[field].nodes).reverse();
  }

  /** Now and then three copies race. All get one answer, and only one of them takes effect. */
  async attempt(mutation: string, input?: object) {
    const key = this.dice.name('request-');
    const isList = mutation in LIST_FORMS && this.dice.chance(30);
    const copies = await Promise.all(
      Array.from({ length: this.dice.chance(8) ? 3 : 1 }, () => this.send(mutation, key, input, isList)),
    );
    const payload = copies.find(({ replayed }) => !replayed);
    const answer = this.remember({ mutation, key, input, payload });
    for (const copy of copies) agree('A copy’s answer', { ...copy, replayed: false }, payload);
    if (!answer.refusal) agree('Copies that took effect', copies.filter(({ replayed }) => !replayed).length, 1);
    return answer;
  }

  /** In one bulk mutation. */
  async attemptAll(mutation: string, inputs: object[]) {
    const items = inputs.map((input) => ({ idempotencyKey: this.dice.name('request-'), input }));
    const payloads = await this.sendList(mutation, items);
    return items.map(({ idempotencyKey: key, input }, index) =>
      this.remember({ mutation, key, input, payload: payloads[index] }),
    );
  }

  async enter(mutation: string, input?: object) {
    const payload = await this.attempt(mutation, input);
    agree(`The refusal of ${mutation}`, payload.refusal, undefined);
    return payload;
  }

  /** Sometimes sends a request that must be refused. */
  async blunder(code: string, mutation: string, input: object, percent = 20) {
    if (this.dice.chance(percent))
      agree(`The refusal of ${mutation}`, (await this.attempt(mutation, input)).refusal, code);
  }

  /**
   * Dates a request on its day, or else on the first that the books take. They may call a day too early only if they
   * hold something later for that party.
   */
  async attemptFrom(day: string, party: Party, mutation: string, dateField: string, input: object): Promise<Reply> {
    const [key, isClosed] = [`${party.customerId} ${party.currency}`, day <= this.closedThrough];
    const payload = await this.attempt(mutation, { ...input, [dateField]: day });
    const lastDay = this.lastPostingDays.get(key) ?? '';
    if (isClosed) agree(`${mutation} in a closed period is refused`, Boolean(payload.refusal), true);
    if ((payload.refusal === 'PERIOD_CLOSED' && isClosed) || (payload.refusal === 'DATE_TOO_EARLY' && day < lastDay))
      return this.attemptFrom(shift(most(day, this.closedThrough), 1), party, mutation, dateField, input);
    if (!payload.refusal) this.posted(party, day);
    return { ...payload, day };
  }

  async enterFrom(...[day, party, mutation, dateField, input]: Parameters<Clerk['attemptFrom']>) {
    await this.blunder('FUTURE_DATE', mutation, { ...input, [dateField]: shift(this.today(), 1) }, 3);
    const payload = await this.attemptFrom(day, party, mutation, dateField, input);
    agree(`The refusal of ${mutation}`, payload.refusal, undefined);
    return payload;
  }

  posted({ customerId, currency }: Party, day: string) {
    const key = `${customerId} ${currency}`;
    this.lastPostingDays.set(key, most(day, this.lastPostingDays.get(key) ?? ''));
  }

  /** An earlier request comes again, or its key comes with other input. */
  async repeat() {
    const { mutation, key, input, payload } = this.dice.pick(this.accepted);
    agree('A replay', await this.send(mutation, key, input), { ...payload, replayed: true });
    const { userErrors } = await this.send('closePeriod', key, { through: '2000-01-01' });
    agree('A key with other input', userErrors[0]?.code, 'IDEMPOTENCY_KEY_REUSED');
  }

  /** A refusal stands, whatever the books would say now. */
  async repeatRefused() {
    if (this.refused.length === 0) return;
    const { mutation, key, input, payload } = this.dice.pick(this.refused);
    agree('A replayed refusal', await this.send(mutation, key, input), { ...payload, replayed: true });
  }

  /** Adds the last requests to the work's failure. */
  explain(work: Promise<void>) {
    return work.catch((error: Error) => {
      throw new Error(`${error.message}\nafter\n${this.diary.slice(-15).join('\n')}`, { cause: error });
    });
  }

  /** Something could not be entered under its own day, so these figures are off from then until the day before `end`. */
  doubt(currency: string, names: string[], start: string, end: string) {
    for (let day = start; day < end; day = shift(day, 1))
      for (const name of names) this.doubts.add(`${day} ${currency} ${name}`);
  }

  doubted(day: string, currency: string, name: string) {
    return this.doubts.has(`${day} ${currency} ${name}`);
  }

  private remember(sent: Sent) {
    const { mutation, input, payload } = sent;
    const refusal: string | undefined = payload.userErrors[0]?.code;
    this.diary.push(
      `${this.today()} ${mutation} ${JSON.stringify(input)} ${JSON.stringify(refusal ? payload.userErrors : payload)}`,
    );
    (refusal ? this.refused : this.accepted).push(sent);
    this.note(refusal ?? mutation);
    return { ...plain(payload), refusal };
  }

  private async send(mutation: string, key: string, input?: object, isList = false) {
    if (isList || mutation === 'importInvoices')
      return (await this.sendList(mutation, [{ idempotencyKey: key, input }]))[0];
    return this.firm.attempt(mutation, input, { key, select: SELECTIONS[mutation] ?? '' });
  }

  private async sendList(mutation: string, items: object[]): Promise<Reply[]> {
    const [field, argument, type] = LIST_FORMS[mutation]!;
    const data = await this.firm.query(
      `mutation ($items: [${type}!]!) {
        ${field}(${argument}: $items) { replayed userErrors { code message field conflictingId } ${SELECTIONS[mutation] ?? ''} }
      }`,
      { items },
    );
    return data[field];
  }
}

import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, getNamedType, type GraphQLObjectType, isLeafType, isObjectType } from 'graphql';

export const schema = buildSchema(readFileSync(join(__dirname, '../../schema.graphql'), 'utf8'));

/** Whatever JSON came back. Tests say what they expect of it. */
export type Reply = ReturnType<typeof JSON.parse>;

interface MutationOptions {
  key?: string;
  /** Left out: every plain and Money field of the payload's objects. */
  select?: string;
}

/** One tenant's API, through one key and one server. */
export class Firm {
  constructor(
    readonly url: string,
    readonly apiKey: string,
    readonly tenantId: string,
  ) {}

  on({ url }: { url: string }) {
    return new Firm(url, this.apiKey, this.tenantId);
  }

  withKey(apiKey: string) {
    return new Firm(this.url, apiKey, this.tenantId);
  }

  fetch(path: string, init: RequestInit = {}) {
    return fetch(this.url + path, { ...init, headers: { authorization: `Bearer ${this.apiKey}`, ...init.headers } });
  }

  /** The whole reply: `status`, `headers`, `data` and `errors`. */
  async request(query: string, variables?: object): Promise<Reply> {
    const body = JSON.stringify({ query, variables });
    const response = await this.fetch('/graphql', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    return { status: response.status, headers: response.headers, ...((await response.json()) as object) };
  }

  /** The data. A top-level error fails the test. */
  async query(query: string, variables?: object): Promise<Reply> {
    const { data, errors } = await this.request(query, variables);
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  /** The payload, refused or not. */
  async attempt(mutation: string, input?: object, options: MutationOptions = {}): Promise<Reply> {
    return (await this.query(mutationText(mutation, options.select), { key: options.key ?? randomUUID(), input }))[
      mutation
    ];
  }

  /** The payload. A refusal fails the test. */
  async mutate(mutation: string, input?: object, options?: MutationOptions): Promise<Reply> {
    const payload = await this.attempt(mutation, input, options);
    if (payload.userErrors.length > 0) throw new Error(`${mutation}: ${JSON.stringify(payload.userErrors)}`);
    return payload;
  }

  /** The code with which the mutation is refused, or undefined if it is not. */
  async refusal(mutation: string, input?: object, options?: MutationOptions) {
    return (await this.attempt(mutation, input, options)).userErrors[0]?.code;
  }

  async customer(input: object = {}) {
    return (await this.mutate('createCustomer', { name: 'Test Customer', ...input })).customer;
  }

  /** A draft with one line of this price, or with the given `lines`. Makes a customer unless given one. */
  async draft({ unitPrice = '100.00', customerId, ...input }: Record<string, unknown> = {}) {
    customerId ??= (await this.customer()).id;
    const lines = [{ description: 'Work', unitPrice }];
    return (await this.mutate('createInvoice', { customerId, dueOn: '2999-01-01', lines, ...input })).invoice;
  }

  /** A sent invoice, with its `customer { id }` and `lines { id }`. One that is overdue was issued on its due day. */
  async invoice({ issuedOn, ...input }: Record<string, unknown> = {}) {
    if (typeof input.dueOn === 'string' && input.dueOn < new Date().toISOString().slice(0, 10))
      issuedOn ??= input.dueOn;
    const select = `invoice { ${plainFields('Invoice')} customer { id } lines { id } }`;
    return (await this.mutate('sendInvoice', { invoiceId: (await this.draft(input)).id, issuedOn }, { select }))
      .invoice;
  }

  /** A record's present state. */
  async read(type: string, id: string, select = plainFields(type)) {
    return (await this.query(`query ($id: ID!) { node(id: $id) { ... on ${type} { ${select} } } }`, { id })).node;
  }

  /** The accounts that have a balance, by code, positive on their normal side. */
  async balances(options: { currency?: string; asOf?: string } = {}): Promise<Record<string, string>> {
    const { accounts } = await this.query(
      'query ($currency: CurrencyCode, $asOf: Date) { accounts { nodes { code balance(currency: $currency, asOf: $asOf) { amount minorUnits } } } }',
      options,
    );
    const used = accounts.nodes.filter((account: Reply) => account.balance.minorUnits !== '0');
    return Object.fromEntries(used.map((account: Reply) => [account.code, account.balance.amount]));
  }

  /** Every item of a root connection, page by page. */
  async list(field: string, select = 'id'): Promise<Reply[]> {
    const nodes = [];
    for (let after = null, hasNextPage = true; hasNextPage;) {
      const page: Reply = (
        await this.query(
          `query ($after: String) { ${field}(first: 250, after: $after) { nodes { ${select} } pageInfo { hasNextPage endCursor } } }`,
          { after },
        )
      )[field];
      nodes.push(...page.nodes);
      ({ hasNextPage, endCursor: after } = page.pageInfo);
    }
    return nodes;
  }
}

export function usd(amount: string) {
  return { amount, currency: 'USD' };
}

export function mutationText(mutation: string, select?: string) {
  const field = schema.getMutationType()!.getFields()[mutation]!;
  const inputType = field.args.find(({ name }) => name === 'input')?.type;
  const payload = getNamedType(field.type) as GraphQLObjectType;
  select ??= Object.values(payload.getFields())
    .filter(({ name }) => name !== 'userErrors')
    .map(({ name, type }) =>
      isObjectType(getNamedType(type)) ? `${name} { ${plainFields(getNamedType(type).name)} }` : name,
    )
    .join(' ');
  return `mutation ($key: String! ${inputType ? `$input: ${inputType}` : ''}) {
    ${mutation}(idempotencyKey: $key ${inputType ? 'input: $input' : ''}) { replayed userErrors { code message field conflictingId } ${select} }
  }`;
}

/** The fields that are the same whenever they are read, which a signed link is not, and that are the record's own. */
export function plainFields(type: string) {
  return Object.values((schema.getType(type) as GraphQLObjectType).getFields())
    .filter(
      ({ name }) =>
        ![
          'pdfUrl',
          'originalPdfUrl',
          'paymentPageUrl',
          'unprintableCharacters',
          'emailStatus',
          'sendsReminders',
          'grossSubtotal',
          'grossPlatformFee',
          'version',
          'storageSecret',
          'usualCurrency',
        ].includes(name),
    )
    .flatMap(({ name, type }) =>
      isLeafType(getNamedType(type)) ? name : getNamedType(type).name === 'Money' ? `${name} { amount }` : [],
    )
    .join(' ');
}

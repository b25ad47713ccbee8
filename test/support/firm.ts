import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, getNamedType, type GraphQLObjectType, isLeafType, isObjectType } from 'graphql';
import { request } from 'undici';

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

  protected get credentials(): Record<string, string> {
    return { authorization: `Bearer ${this.apiKey}` };
  }

  fetch(path: string, init: RequestInit = {}) {
    return fetch(this.url + path, { ...init, headers: { ...this.credentials, ...init.headers } });
  }

  /** The whole reply: `status`, `headers`, `data` and `errors`. */
  async request(query: string, variables?: object): Promise<Reply> {
    const { statusCode, headers, body } = await this.post(query, variables);
    const reply: Reply = await body.json();
    return { status: statusCode, headers: new Headers(headers as Record<string, string>), ...reply };
  }

  /** Not by `fetch`, which takes several times as long. */
  private post(query: string, variables?: object) {
    const headers = { ...this.credentials, 'content-type': 'application/json' };
    return request(`${this.url}/graphql`, { method: 'POST', headers, body: JSON.stringify({ query, variables }) });
  }

  /** The data. A top-level error fails the test. */
  async query(query: string, variables?: object): Promise<Reply> {
    const { data, errors }: Reply = await (await this.post(query, variables)).body.json();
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

  /** Without its balances, which the server would have to read. */
  async customer(input: object = {}) {
    const select = `customer { ${plainFields('Customer').replaceAll(/\w+ \{ amount \}/g, '')} }`;
    return (await this.mutate('createCustomer', { name: 'Test Customer', ...input }, { select })).customer;
  }

  /** A draft with one line of this price, or with the given `lines`. Makes a customer unless given one. */
  async draft({ unitPrice = '100.00', customerId, ...input }: Record<string, unknown> = {}, select?: string) {
    customerId ??= (await this.customer()).id;
    const lines = [{ description: 'Work', unitPrice }];
    return (await this.mutate('createInvoice', { customerId, dueOn: '2999-01-01', lines, ...input }, { select }))
      .invoice;
  }

  /** A sent invoice, with its `customer { id }` and `lines { id }`. One that is overdue was issued on its due day. */
  async invoice({ issuedOn, ...input }: Record<string, unknown> = {}) {
    if (typeof input.dueOn === 'string' && input.dueOn < new Date().toISOString().slice(0, 10))
      issuedOn ??= input.dueOn;
    const select = `invoice { ${plainFields('Invoice')} customer { id } lines { id } }`;
    const invoiceId = (await this.draft(input, 'invoice { id }')).id;
    return (await this.mutate('sendInvoice', { invoiceId, issuedOn }, { select })).invoice;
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

// npx tsx test/releases/freeze.ts NUMBER: saves books that this build has written, and what it answers from them.
// The benchmark's lines fill them, since those have a use of every mutation.
import { randomBytes, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { getNamedType, isRequiredArgument } from 'graphql';
import { BenchBooks, DAYS, TODAY } from '../../bench/books';
import { Lab } from '../../bench/lab';
import { FEATURES } from '../../bench/lines';
import { period } from '../../bench/lines/line';
import { Scene } from '../../bench/lines/scene';
import { documentFor } from '../../bench/schema';
import { skewedFirm } from '../../bench/skewed-books';
import { STRIPE_SETTINGS } from '../../bench/stripe-balance';
import { fieldsOf } from '../access/samples';
import { enrol } from '../support/codes';
import { Firm, plainFields, type Reply, schema } from '../support/firm';
import { invite, join, PASSWORD } from '../support/people';
import { answerTo, hashOfFile, type Request } from './answers';

const INVOICES = 60;
const PAGE = 5;
/** Asking changes these, or they name the server. */
const UNSTEADY = /\b(requestsRemaining|lastUsedAt|\w*[uU]rl)\b/g;

const ALL_TIME = period(DAYS + 500);
const TRIAL = 'rows { account { code } debit { amount } credit { amount } }';
const REPORTS = [
  ...['USD', 'EUR', 'JPY'].map((currency) => `trialBalance(currency: "${currency}", asOf: "${TODAY}") { ${TRIAL} }`),
  `incomeStatement(${ALL_TIME}) { netIncome { amount } }`,
  `aging(asOf: "${TODAY}") { total { amount } }`,
  `account(code: "cash") { statement(${ALL_TIME}, last: ${PAGE}) { lines { balance { amount } } } }`,
];

async function freeze(lab: Lab, path: string) {
  const secretKey = randomBytes(32).toString('base64');
  const books = await BenchBooks.open(lab);
  const tenant = await skewedFirm(books, INVOICES);
  const environment = { QUITTANCE_SECRET_KEY: secretKey, QUITTANCE_WEBHOOK_RETRY_SECONDS: '0' };
  const writing = await lab.serve(books.url, environment);
  let firm = new Firm(writing.url, tenant.apiKey, tenant.tenantId);
  const scene = new Scene(books, tenant, writing);
  const mutations = await useEveryMutation(scene, firm);
  const files = await storeFiles(scene, firm);
  const handedOut = await handOut(firm);
  await writing.stop();
  await books.follow();

  // With no worker, so that the books stand still.
  const cli = joinPath(__dirname, '../../dist/src/cli/main.js');
  const { url } = await lab.listen([cli, 'serve', '--no-worker'], {
    ...environment,
    DATABASE_URL: books.url,
    PORT: '0',
  });
  firm = firm.on({ url });
  const answer = async (request: Request) => ({ ...request, data: await answerTo(firm, request) });
  const replays = await Promise.all(mutations.map(answer));
  const reads = await Promise.all((await everyRead(firm)).map(answer));
  const headHash = (await firm.query('{ transactions(first: 1) { nodes { hash } } }')).transactions.nodes[0].hash;

  await books.verifyAndClose();
  await lab.run(books.url, 'backup', `${path}.dump`);
  const { tenantId, apiKey } = tenant;
  const saved = { at: new Date(), tenantId, apiKey, secretKey, headHash, ...handedOut, files, replays, reads };
  writeFileSync(`${path}.json`, JSON.stringify(saved));
}

async function useEveryMutation(scene: Scene, firm: Firm) {
  for (const feature of FEATURES) Object.assign(scene.examples, await feature.examples?.(scene));
  const requests: Request[] = [];
  for (const line of FEATURES.flatMap(({ lines }) => lines)) {
    if (!('mutation' in line)) continue;
    const input = await line.input(scene);
    const variables = Array.isArray(input) ? { items: input } : { idempotencyKey: randomUUID(), input };
    const query = documentFor(line.mutation);
    const reply = JSON.stringify(await firm.query(query, variables));
    if (reply.includes('"userErrors":[{')) throw new Error(reply);
    requests.push({ query, variables });
  }

  const refused = { idempotencyKey: randomUUID(), input: { invoiceId: (await firm.draft()).id } };
  await firm.query(documentFor('settleInvoice'), refused);
  await firm.mutate('sendInvoice', refused.input);
  return [...requests, { query: documentFor('settleInvoice'), variables: refused }];
}

/** These are stored when they are first fetched, and never change. */
async function storeFiles({ examples }: Scene, firm: Firm) {
  const paths = [
    `/documents/${examples.shortInvoiceId}.pdf?version=original`,
    `/documents/${examples.shortEInvoiceId}/peppol.xml`,
  ];
  return Promise.all(paths.map(async (path) => ({ path, sha256: await hashOfFile(firm, path) })));
}

/** What people and other programs hold. */
async function handOut(firm: Firm) {
  const { user, browser } = await join(firm, 'WRITER');
  const person = { email: user.email, password: PASSWORD, ...(await enrol(browser)) };
  const { endpoint, secret } = await firm.mutate('createWebhookEndpoint', {
    url: `${firm.url}/nothing`,
    eventTypes: ['period.closed'],
  });
  const { id } = await firm.invoice();
  return {
    person,
    invitation: (await invite(firm)).token,
    webhook: { endpointId: endpoint.id, secret },
    stripe: {
      secret: STRIPE_SETTINGS.signingSecret,
      ...(await firm.query('{ stripeSettings { webhookUrl } }')).stripeSettings,
    },
    invoice: await firm.read('Invoice', id, 'id number pdfUrl paymentPageUrl'),
  };
}

/** Reports, and each root field that needs no argument. Of a list, the first page, the one after its cursor and the last. */
async function everyRead(firm: Firm) {
  const queries = [...REPORTS];
  for (const { name, args, type } of Object.values(schema.getQueryType()!.getFields())) {
    const nodes = fieldsOf(getNamedType(type)).find((field) => field.name === 'nodes');
    const record = getNamedType(nodes?.type ?? type);
    if (args.some(isRequiredArgument) || fieldsOf(record).length === 0) continue;
    const fields = plainFields(record.name).replaceAll(UNSTEADY, '');
    if (!fields.trim()) continue;
    if (!nodes) {
      if (args.length === 0) queries.push(`${name} { ${fields} }`);
      continue;
    }
    const { pageInfo }: Reply = (await firm.query(`{ ${name}(first: 1) { pageInfo { endCursor } } }`))[name];
    const pages = ['first: 1', `first: ${PAGE}, after: ${JSON.stringify(pageInfo.endCursor)}`, `last: ${PAGE}`];
    queries.push(...pages.map((page) => `${name}(${page}) { totalCount nodes { ${fields} } }`));
  }
  return queries.map((query) => ({ query: `{ ${query} }` }));
}

async function main() {
  const number = process.argv[2] ?? '';
  if (!/^\d+$/.test(number)) throw new Error("Give the format's number.");
  const lab = await Lab.open({ scale: 0.02, lines: /./ });
  await freeze(lab, joinPath(__dirname, `format-${number}`)).finally(() => lab.close());
  process.exit();
}

void main();

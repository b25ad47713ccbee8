import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getOperationAST, parse, validate } from 'graphql';
import { type Reply, schema } from '../support/firm';
import { useWorld } from '../support/world';

const world = useWorld();

const PREFIXES: Record<string, string> = {
  customer: 'cus',
  invoice: 'inv',
  'invoice line': 'lin',
  payment: 'pay',
  refund: 'ref',
  'credit note': 'crn',
  schedule: 'rec',
  transaction: 'txn',
  hold: 'hld',
  key: 'key',
};

/** The balances that a page says its examples end with. */
const BALANCES: Record<string, object> = {
  'docs/guides/marketplace.md': { cash: '55.00', wallet: '50.00', commission: '5.00' },
};

const pages = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((file) => `docs/${file}`),
].filter((file) => file.endsWith('.md'));
const examplesOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^ *```graphql\n(.*?)^ *```/gms)].map(([, text]) => text!);

test.each(pages.filter((page) => examplesOf(page).length > 0))(
  'the GraphQL examples of %s run, in order',
  async (page) => {
    const firm = await world.newFirm();
    const latestIds = new Map<string | undefined, string>();

    for (const example of examplesOf(page)) {
      if (example.includes('<invoice id>') && !latestIds.has('inv')) {
        const customer = await firm.customer({ email: 'customer@example.com' });
        latestIds.set('inv', (await firm.invoice({ customerId: customer.id })).id);
      }
      // "<invoice id>" stands for the last invoice id that an earlier example returned.
      const text = example.replaceAll(
        /<([a-z ]+) id>/g,
        (placeholder, noun) => latestIds.get(PREFIXES[noun]) ?? placeholder,
      );
      const document = parse(text);
      expect(validate(schema, document)).toEqual([]);
      // These need a socket, or something from outside such as a delivery that failed.
      if (getOperationAST(document)?.operation === 'subscription' || /"<[^"]+>"/.test(text)) continue;

      const data = await firm.query(text);
      const refusals = Object.values<Reply>(data)
        .flat()
        .flatMap((payload) => payload?.userErrors ?? []);
      expect({ text, refusals }).toEqual({ text, refusals: [] });
      for (const [, id, prefix] of JSON.stringify(data).matchAll(/"(([a-z]{3})_[0-9a-z]{18})"/g))
        latestIds.set(prefix, id!);
    }
    if (page in BALANCES) expect(await firm.balances()).toEqual(BALANCES[page]);
  },
);

test.each(pages)('the links of %s lead to files that exist', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
    join(dirname(page), target!),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});

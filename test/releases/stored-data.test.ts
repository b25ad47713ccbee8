import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Firm } from '../support/firm';
import { serveHere, verifyAll } from '../support/operator';
import { emptyDatabase, runCli } from '../support/process';

// Each dump is a backup made by version 0.1.0, beside what was sent to it and what it answered. Never remake one.
const dumps = readdirSync(__dirname).filter((file) => /^format-1.*\.dump$/.test(file));

test.each(dumps)('%s migrates, verifies, reads as it did and replays its keys', async (dump) => {
  const { tenantId, apiKey, headHash, balances, events, requests } = JSON.parse(
    readFileSync(join(__dirname, dump.replace(/dump$/, 'json')), 'utf8'),
  );
  const DATABASE_URL = await emptyDatabase('owner');
  expect(await runCli(['restore', join(__dirname, dump)], { DATABASE_URL })).toMatchObject({ code: 0 });
  const firm = new Firm((await serveHere(DATABASE_URL)).url, apiKey, tenantId);
  expect(await verifyAll(DATABASE_URL)).toContainEqual(expect.objectContaining({ tenantId, headHash }));

  for (const { mutation, key, input, object, id, refusal } of requests) {
    const reply = await firm.attempt(mutation, input, { key, select: object ? `${object} { id }` : '' });
    expect([key, reply.replayed, reply[object]?.id, reply.userErrors[0]?.code]).toEqual([key, true, id, refusal]);
  }
  expect(await firm.balances()).toEqual(balances);
  expect(await firm.list('events', 'type data')).toEqual(expect.arrayContaining(events));

  await firm.mutate('settleInvoice', { invoiceId: (await firm.invoice()).id });
  expect(await runCli(['verify', '--tenant', tenantId, '--head', headHash], { DATABASE_URL })).toMatchObject({
    code: 0,
  });
});

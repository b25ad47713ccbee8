import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { nameServers, resolveHost } from '../../src/features/webhooks/resolve-host';
import { eventually } from '../support/eventually';

const TYPE_A = 1;
const asked = new Set<string>();

/** It gives every name the address 127.0.0.1, except that it never answers for those that start with "hangs". */
const nameServer = createSocket('udp4', (query, { port, address }) => {
  const label = query.toString('latin1', 13, 13 + query[12]!).toLowerCase();
  asked.add(label);
  if (label.startsWith('hangs')) return;
  const nameEnd = query.indexOf(0, 12) + 1;
  const records = query.readUInt16BE(nameEnd) === TYPE_A ? ['c00c000100010000000000047f000001'] : [];
  const header = `81800001000${records.length}00000000`;
  const parts = [query.subarray(0, 2), Buffer.from(header, 'hex'), query.subarray(12, nameEnd + 4)];
  nameServer.send(Buffer.concat([...parts, Buffer.from(records.join(''), 'hex')]), port, address);
});

const systemServers = nameServers.getServers();
beforeAll(async () => {
  await once(nameServer.bind(0, '127.0.0.1'), 'listening');
  nameServers.setServers([`127.0.0.1:${nameServer.address().port}`]);
});
afterAll(() => {
  nameServer.close();
  nameServers.cancel();
  nameServers.setServers(systemServers);
});

test('names that hang hold up no other, and fail in the end', async () => {
  const labels = Array.from({ length: 20 }, (_, index) => `hangs${index}`);
  const hanging = Promise.allSettled(labels.map((label) => resolveHost(`${label}.test`)));
  await eventually(() => expect([...asked].sort()).toEqual(labels.toSorted()));

  const others = Promise.all([resolveHost('receiver.test'), resolveHost('localhost')]);
  const loopback = { address: '127.0.0.1', family: 4 };
  expect(await Promise.race([others, hanging])).toEqual([[loopback], expect.arrayContaining([loopback])]);
  expect(asked).not.toContain('localhost');
  expect(await hanging).toMatchObject(labels.map((label) => ({ reason: { message: expect.stringContaining(label) } })));
});

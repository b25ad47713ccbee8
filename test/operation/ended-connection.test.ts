import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { ElasticPool } from '../../src/platform/database/elastic-pool';

/** A message of PostgreSQL's protocol: its type, its length and its body. */
function message(type: string, body: string) {
  const length = Buffer.alloc(4);
  length.writeInt32BE(body.length + 4);
  return Buffer.concat([Buffer.from(type), length, Buffer.from(body)]);
}

test('a connection that PostgreSQL opens and ends in one packet fails its caller, and not the process', async () => {
  const packet = Buffer.concat([
    message('R', '\0\0\0\0'),
    message('Z', 'I'),
    message('E', 'SFATAL\0C57P01\0Mterminating connection due to administrator command\0\0'),
  ]);
  const server = createServer((socket) => socket.once('data', () => socket.end(packet))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const pool = new ElasticPool({ host: '127.0.0.1', port: (server.address() as AddressInfo).port, user: 'any' });
  await expect(pool.connect()).rejects.toThrow('connection error');
  await pool.end();
  server.close();
});

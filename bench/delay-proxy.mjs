// node delay-proxy.mjs SOCKET: a way to PostgreSQL's Unix socket that adds 2 ms to each round trip.
import { connect, createServer } from 'node:net';

const proxy = createServer({ noDelay: true }, (client) => {
  const database = connect(process.argv[2]);
  client.pipe(database);
  database.on('data', (chunk) => setTimeout(() => client.write(chunk), 2));
  database.on('close', () => setTimeout(() => client.end(), 2));
  client.on('error', () => database.destroy());
  database.on('error', () => client.destroy());
});
proxy.listen(0, '127.0.0.1', () => console.log(`ready at tcp://127.0.0.1:${proxy.address().port}`));

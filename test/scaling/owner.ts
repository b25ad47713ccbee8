import { randomBytes } from 'node:crypto';
import { Client } from 'pg';
import type { World } from '../support/world';

/** The URL of a new role that may fill the world's empty database, and that row-level security binds. */
export async function urlOfOwner(world: World) {
  const owner = `owner_${randomBytes(6).toString('hex')}`;
  await world.sql(`CREATE ROLE ${owner} LOGIN PASSWORD '${owner}'`);
  await world.sql(`GRANT CREATE ON DATABASE ${new Client(world.databaseUrl).database} TO ${owner}`);
  await world.sql(`GRANT CREATE ON SCHEMA public TO ${owner}`);
  return Object.assign(new URL(world.databaseUrl), { username: owner, password: owner }).href;
}

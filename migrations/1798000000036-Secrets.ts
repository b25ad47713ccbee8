import type { MigrationInterface, QueryRunner } from 'typeorm';

const RANDOM_BYTES = 'uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())';

export class Secrets1798000000036 implements MigrationInterface {
  // Text, like every secret that may be encrypted.
  async up(runner: QueryRunner): Promise<void> {
    await changeLinkSecret(runner, "text USING encode(link_secret, 'hex')", `encode(${RANDOM_BYTES}, 'hex')`);
  }

  // It fails once the secrets are encrypted, when an earlier version could not use them.
  async down(runner: QueryRunner): Promise<void> {
    await changeLinkSecret(runner, "bytea USING decode(link_secret, 'hex')", RANDOM_BYTES);
  }
}

async function changeLinkSecret(runner: QueryRunner, type: string, byDefault: string): Promise<void> {
  await runner.query('ALTER TABLE tenants ALTER link_secret DROP DEFAULT');
  await runner.query(`ALTER TABLE tenants ALTER link_secret TYPE ${type}`);
  await runner.query(`ALTER TABLE tenants ALTER link_secret SET DEFAULT ${byDefault}`);
}

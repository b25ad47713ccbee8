import 'reflect-metadata';
import { extname, join } from 'node:path';
import * as pg from 'pg';
import { type DataSourceOptions, DefaultNamingStrategy } from 'typeorm';
import { ElasticPool } from './elastic-pool';

/** `.ts` in the source, and `.js` once it is built. */
export const EXTENSION = extname(__filename);
export const MIGRATIONS_DIRECTORY = join(__dirname, '../../../migrations');

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(propertyName: string, customName: string | undefined): string {
    return customName ?? propertyName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

const typeParsers = new pg.TypeOverrides();
typeParsers.setTypeParser(pg.types.builtins.INT8, BigInt);
// pg's own parser makes a Date at local midnight, which is the day before in UTC east of Greenwich.
typeParsers.setTypeParser(pg.types.builtins.DATE, String);

export function dataSourceOptions(url: string, pool: pg.PoolConfig = {}): DataSourceOptions {
  return {
    type: 'postgres',
    driver: { ...pg, Pool: ElasticPool },
    applicationName: 'quittance',
    migrations: [join(MIGRATIONS_DIRECTORY, `*${EXTENSION}`)],
    namingStrategy: new SnakeCaseColumns(),
    synchronize: false,
    installExtensions: false,
    // With `pipeline`, statements started together share one round trip, and still run in order.
    extra: { connectionString: url, types: typeParsers, pipeline: true, keepAlive: true, ...pool },
  };
}

import 'reflect-metadata';
import { extname, join } from 'node:path';
import * as pg from 'pg';
import { DataSource, type DataSourceOptions, DefaultNamingStrategy } from 'typeorm';
import { allEntities } from '../features';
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

let built: Pick<DataSource, 'entityMetadatas' | 'entityMetadatasMap'> | undefined;

/** One pool, with every entity. Their metadata takes long to build and is the same for each, so all share the first's. */
export class PoolDataSource extends DataSource {
  constructor(url: string, pool: pg.PoolConfig) {
    super({ ...dataSourceOptions(url, pool), entities: allEntities(), migrations: [] });
  }

  protected override async buildMetadatas(): Promise<void> {
    if (!built) await super.buildMetadatas();
    built ??= { entityMetadatas: this.entityMetadatas, entityMetadatasMap: this.entityMetadatasMap };
    Object.assign(this, built);
  }
}

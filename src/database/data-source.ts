import 'reflect-metadata';
import { extname, join } from 'node:path';
import { type PoolConfig, TypeOverrides, types } from 'pg';
import { type DataSourceOptions, DefaultNamingStrategy } from 'typeorm';

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(propertyName: string): string {
    return propertyName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

const typeParsers = new TypeOverrides();
typeParsers.setTypeParser(types.builtins.INT8, BigInt);
// pg's own parser makes a Date at local midnight, which is the day before in UTC east of Greenwich.
typeParsers.setTypeParser(types.builtins.DATE, String);

export function dataSourceOptions(url: string, pool: PoolConfig = {}): DataSourceOptions {
  const extension = extname(__filename);
  return {
    type: 'postgres',
    applicationName: 'quittance',
    entities: [join(__dirname, `../*/**/*.entity${extension}`)],
    migrations: [join(__dirname, `../../migrations/*${extension}`)],
    namingStrategy: new SnakeCaseColumns(),
    synchronize: false,
    installExtensions: false,
    connectTimeoutMS: 10_000,
    // With `pipeline`, statements started together share one round trip, and still run in order.
    extra: { connectionString: url, types: typeParsers, pipeline: true, keepAlive: true, ...pool },
  };
}

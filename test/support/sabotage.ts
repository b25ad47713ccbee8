import type { World } from './world';

/** Makes PostgreSQL reject the table's new and changed rows that meet the condition. */
export async function sabotage(world: World, table: string, condition = 'true') {
  await world.sql(`
    CREATE OR REPLACE FUNCTION sabotage() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'secret detail'; END $$`);
  await world.sql(`
    CREATE TRIGGER sabotage AFTER INSERT OR UPDATE ON ${table} FOR EACH ROW WHEN (${condition}) EXECUTE FUNCTION sabotage()`);
}

export function endSabotage(world: World) {
  return world.sql('DROP FUNCTION IF EXISTS sabotage CASCADE');
}

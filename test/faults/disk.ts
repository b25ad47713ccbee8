import type { Postgres } from './postgres';

/** A full disk fails only the statements that need a new page, so transactions end at any of their writes. */
const SHARE_THAT_FAILS = 0.25;

// A sequence is the switch, since every transaction sees its value at once.
const INSTALL = `
  CREATE SCHEMA disk;
  CREATE SEQUENCE disk.is_full MINVALUE 0;
  CREATE FUNCTION disk.extend() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
    IF pg_sequence_last_value('disk.is_full') = 1 AND random() < ${SHARE_THAT_FAILS} THEN
      RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device';
    END IF;
    RETURN NULL;
  END $$;
  DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
      EXECUTE format('CREATE TRIGGER disk AFTER INSERT OR UPDATE ON %I EXECUTE FUNCTION disk.extend()', name);
    END LOOP;
  END $$`;

/** Gives PostgreSQL's error for a full disk at will. Mounting a small file system would need privileges. */
export class Disk {
  constructor(private readonly postgres: Postgres) {}

  async install() {
    await this.postgres.sql(INSTALL);
  }

  async setFull(isFull: boolean) {
    await this.postgres.sql("SELECT setval('disk.is_full', $1)", [Number(isFull)]);
  }
}

import { createHash } from 'node:crypto';
import type { Transaction } from '../../platform/database/transaction';
import type { Services } from '../../platform/services';
import { present } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import { MIB } from '../../platform/values/sizes';
import { prepareFile, type StoredFile } from './file-types';
import { expiryFrom, UNUSED_KEPT_HOURS } from './retention';

const MAX_STORED_MIB = 250;
const MAX_STORED_FILES = 1_000;

export class StorageFullError extends BadInputError {}

/** Gives the file's id, which follows from its bytes. So a mutation that names it is the same when it is retried. */
export async function storeUpload(
  { database, clock }: Pick<Services, 'database' | 'clock'>,
  tenantId: string,
  bytes: Buffer,
): Promise<string> {
  const id = `upl_${createHash('sha256').update(tenantId).update(bytes).digest('hex').slice(0, 32)}`;
  const expiresAt = expiryFrom(clock());
  if (await database.run('background', tenantId, (transaction) => renew(transaction, id, expiresAt))) return id;

  const { mediaType, content, width, height } = await prepareFile(bytes);
  await database.run('background', tenantId, async (transaction) => {
    // A tenant's uploads take turns, so that two cannot both take the last of the room.
    await transaction.query('SELECT FROM tenants WHERE id = $1 FOR NO KEY UPDATE', [tenantId]);
    if (await renew(transaction, id, expiresAt)) return;
    await requireRoom(transaction, content.length);
    await transaction.query(
      `INSERT INTO uploads (tenant_id, id, media_type, content, width, height, expires_at)
       VALUES ($1, $2, $3, $4, $5, $6, $7)`,
      [tenantId, id, mediaType, content, width, height, expiresAt],
    );
  });
  return id;
}

export async function findUpload(transaction: Transaction, id: string): Promise<StoredFile | undefined> {
  const [file] = await transaction.query<StoredFile>(
    'SELECT media_type AS "mediaType", content, width, height FROM uploads WHERE tenant_id = $1 AND id = $2',
    [transaction.tenantId, id],
  );
  return file;
}

/** Whether the file is stored already. If nothing uses it, its time starts again. */
async function renew(transaction: Transaction, id: string, expiresAt: Date): Promise<boolean> {
  const rows = await transaction.query(
    `UPDATE uploads SET expires_at = CASE WHEN expires_at IS NOT NULL THEN $3::timestamptz END
     WHERE tenant_id = $1 AND id = $2 RETURNING id`,
    [transaction.tenantId, id, expiresAt],
  );
  return rows.length > 0;
}

async function requireRoom(transaction: Transaction, bytes: number): Promise<void> {
  const [totals] = await transaction.query<{ files: number; bytes: number }>(
    `SELECT count(*)::integer AS files, coalesce(sum(octet_length(content)), 0)::integer AS bytes
     FROM uploads WHERE tenant_id = $1`,
    [transaction.tenantId],
  );
  const stored = present(totals);
  if (stored.files >= MAX_STORED_FILES || stored.bytes + bytes > MAX_STORED_MIB * MIB) {
    throw new StorageFullError(
      `There is no room for this file: a tenant may store ${MAX_STORED_FILES} files, of ${MAX_STORED_MIB} MiB in all. Unused ones are deleted after ${UNUSED_KEPT_HOURS} hours.`,
    );
  }
}

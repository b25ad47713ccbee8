import { isUtf8 } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import type { Transaction } from '../../platform/database/transaction';
import type { Holding, Subject } from '../../platform/personal-data';
import { BadInputError } from '../../platform/values/errors';
import { findUpload } from './store';
import { decodeText } from './text';
import { filesIn } from './unpack';

/** Other requests are served in between. */
const TURN_MS = 10;
/** XML may have no line breaks, so each of its values counts as a line. */
const END_OF_LINE = /[\r\n]+|(?<=>)(?=<)|$/g;
/** A longer line is read in parts, which overlap by more than any name. */
const [MAX_LINE_LENGTH, OVERLAP] = [10_000, 1_000];

export const personalData: Holding[] = [
  {
    name: 'uploads',
    records: "SELECT id FROM uploads WHERE tenant_id = $1 AND media_type IN ('text/plain', 'application/zip')",
    portionSize: 1,

    async pick(transaction, [id = ''], subject) {
      const { done } = await linesNaming(transaction, id, subject).next();
      return done ? [] : [id];
    },

    // An import that began after the erasure keeps its file, or it would stop halfway.
    async erase(transaction, ids) {
      const sql = 'DELETE FROM uploads WHERE tenant_id = $1 AND id = ANY ($2) AND expires_at IS NOT NULL';
      await transaction.query(sql, [transaction.tenantId, ids]);
    },

    // The other lines are about other people.
    async *files({ database }, tenantId, ids, subject) {
      for (const id of ids) {
        const lines: string[] = [];
        await database.run('scan', tenantId, async (transaction) => {
          for await (const line of linesNaming(transaction, id, subject)) lines.push(`${line}\n`);
        });
        yield { path: `found-by-name/${id}.txt`, content: lines.join('') };
      }
    },
  },
];

async function* linesNaming(transaction: Transaction, id: string, { isNamedIn }: Subject): AsyncGenerator<string> {
  const upload = await findUpload(transaction, id);
  const files = upload ? await filesIn(upload).catch(noneIfUnreadable) : [];
  let turnEndsAt = 0;
  for (const { bytes } of files) {
    for (const line of linesIn(textOf(bytes))) {
      if (isNamedIn(withoutEntities(line))) yield line;
      if (performance.now() < turnEndsAt) continue;
      await setImmediate();
      turnEndsAt = performance.now() + TURN_MS;
    }
  }
}

function* linesIn(text: string): Generator<string> {
  let start = 0;
  for (const { index: end, 0: lineBreak } of text.matchAll(END_OF_LINE)) {
    for (; end - start > MAX_LINE_LENGTH; start += MAX_LINE_LENGTH - OVERLAP)
      yield text.slice(start, start + MAX_LINE_LENGTH);
    yield text.slice(start, end);
    start = end + lineBreak.length;
  }
}

/** Nothing can import such a file, and it is deleted within a day. */
function noneIfUnreadable(error: unknown): never[] {
  if (error instanceof BadInputError) return [];
  throw error;
}

function textOf(bytes: Buffer): string {
  try {
    return decodeText(bytes, isUtf8(bytes) ? null : 'windows-1252');
  } catch {
    return bytes.toString('latin1');
  }
}

/** The named ones are all punctuation, which a comparison of names ignores. */
function withoutEntities(line: string): string {
  return line.replace(/&(?:#(\d{1,5}|x[\da-f]{1,4})|amp|apos|quot);/gi, (_, code?: string) =>
    code ? String.fromCharCode(Number(`0${code}`)) : ' ',
  );
}

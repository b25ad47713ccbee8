import { randomUUID } from 'node:crypto';
import { open, unlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';

/** Writes a body to a temporary file, to learn its length. The file lasts until `body` ends or is destroyed. */
export async function spool(chunks: AsyncIterable<string | Buffer>): Promise<{ body: Readable; length: number }> {
  const path = join(tmpdir(), `quittance-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    // Without a name, not even a crash leaves it behind.
    await unlink(path);
    await writeFile(file, chunks);
    const { size } = await file.stat();
    return { body: file.createReadStream({ start: 0 }), length: size };
  } catch (error) {
    await file.close();
    throw error;
  }
}

import { PassThrough, Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import type { Chunks } from '../../platform/exports/export';

export interface ZippedFile {
  path: string;
  content: Chunks | Buffer | string;
}

/** No file is asked for until the one before it has been taken. After a failure the ZIP lacks its directory. */
export async function* zip(files: AsyncIterable<ZippedFile>, madeAt: Date): Chunks {
  const archive = new ZipFile();
  const output = archive.outputStream.pipe(new PassThrough());
  const closed = new AbortController();

  async function addAll(): Promise<void> {
    for await (const { path, content } of files) {
      const stream = Readable.from(content, { objectMode: false });
      archive.addReadStream(stream, path, { mtime: madeAt });
      await finished(stream, { signal: closed.signal });
    }
    archive.end();
  }

  archive.on('error', (error: Error) => output.destroy(error));
  addAll().catch((error: unknown) => output.destroy(error as Error));
  try {
    yield* output;
  } finally {
    closed.abort();
  }
}

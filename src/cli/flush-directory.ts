import { open } from 'node:fs/promises';

/** Makes a file's new name outlast a power cut. */
export async function flushDirectory(directory: string): Promise<void> {
  const handle = await open(directory);
  await handle.sync().finally(() => handle.close());
}

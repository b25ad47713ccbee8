import { rmSync } from 'node:fs';
import { dropTemplate } from './databases';

export default async function globalTeardown() {
  await dropTemplate();
  if (globalThis.testCluster) {
    await globalThis.testCluster.close();
    // In watch mode the next run shares this process.
    delete process.env.TEST_DATABASE_URL;
  }
  rmSync(process.env.TEST_DIRECTORY!, { recursive: true });
}

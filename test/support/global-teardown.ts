import { dropTemplate } from './databases';

export default async function globalTeardown() {
  await dropTemplate();
  await globalThis.removeTestCluster?.();
}

import type { Logger } from 'pino';

/** Under the 30 seconds that Kubernetes allows before it kills a process. */
const DRAIN_LIMIT_MS = 25_000;

/**
 * Resolves on SIGTERM or SIGINT, from when the process has a limited time to finish. A repeated
 * signal changes nothing, because one Ctrl-C arrives twice: from the terminal and through npm.
 */
export async function stopRequested(logger: Logger): Promise<void> {
  const signal = await new Promise<NodeJS.Signals>((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  logger.info({ signal }, 'finishing the work in flight');
  setTimeout(() => {
    logger.error('gave up waiting for the work in flight');
    process.exit(1);
  }, DRAIN_LIMIT_MS).unref();
}

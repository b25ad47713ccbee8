import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { Services } from '../books/services';
import type { Context } from './context';
import { formatError } from './errors';
import { apiSchema } from './schema';

/** `retryable: false` promises that no mutation of the request ran, which no longer holds once one is queued. */
const retryableOnceQueued: ApolloServerPlugin<Context> = {
  requestDidStart: () =>
    Promise.resolve({
      willSendResponse({ contextValue, response: { body } }) {
        if (contextValue.hasQueuedCommand && body.kind === 'single') {
          for (const { extensions } of body.singleResult.errors ?? []) if (extensions) extensions.retryable = true;
        }
        return Promise.resolve();
      },
    }),
};

export async function startApollo({ logger }: Services): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    schema: apiSchema(),
    logger,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // A key travels in a header and never in a cookie, so another site cannot borrow it.
    csrfPrevention: false,
    formatError: (formatted, error) => formatError(formatted, error, logger),
    plugins: [
      retryableOnceQueued,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}

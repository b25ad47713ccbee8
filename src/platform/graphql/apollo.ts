import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { Services } from '../services';
import type { Context } from './context';
import { formatError } from './errors';
import { loggerOfError, requestPlugin } from './request-plugin';
import { apiSchema } from './schema';

export async function startApollo({ logger }: Services): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    schema: apiSchema(),
    logger,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // `readDocument` keeps them, for WebSockets too.
    documentStore: null,
    // `admit` has checked the origin of any request that relies on a cookie.
    csrfPrevention: false,
    formatError: (formatted, error) => formatError(formatted, error, loggerOfError.get(error as object) ?? logger),
    plugins: [
      requestPlugin,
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

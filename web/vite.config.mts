import { readFileSync } from 'node:fs';
import { generateOutput } from '@gql.tada/cli-utils';
import { defineConfig, type Plugin } from 'vite';

/** Writes generated/schema.d.ts, from which the dashboard's operations get their types. */
const schemaTypes: Plugin = {
  name: 'schema-types',
  buildStart: () =>
    generateOutput({
      tsconfig: `${import.meta.dirname}/tsconfig.json`,
      output: `${import.meta.dirname}/generated/schema.d.ts`,
      silent: true,
    }),
};

const schemaWithoutDescriptions = readFileSync(`${import.meta.dirname}/../schema.graphql`, 'utf8').replace(
  /\s*""".*?"""/gs,
  '',
);

export default defineConfig({
  plugins: [schemaTypes],
  define: { API_SCHEMA: JSON.stringify(schemaWithoutDescriptions) },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    rolldownOptions: {
      input: { dashboard: 'index.html', graphiql: 'graphiql/index.html' },
      // React libraries are full of 'use client', which means nothing in a browser's bundle.
      checks: { moduleLevelDirective: false, bundlerTimings: false },
    },
    // The dashboard's Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    // Monaco, GraphiQL's editor, is several megabytes however it is cut.
    chunkSizeWarningLimit: 5_000,
    reportCompressedSize: false,
  },
  worker: { format: 'es' },
  // `npx vite web` reloads pages as they are edited, and takes the API from `npm start`.
  server: { proxy: { '^/(auth|graphql|exports|documents|uploads)\\b': { target: 'http://127.0.0.1:4000', ws: true } } },
});

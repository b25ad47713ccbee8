import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    rolldownOptions: {
      input: { graphiql: 'graphiql/index.html' },
      // React libraries are full of 'use client', which means nothing in a browser's bundle.
      checks: { moduleLevelDirective: false, bundlerTimings: false },
    },
    // Monaco, GraphiQL's editor, is several megabytes however it is cut.
    chunkSizeWarningLimit: 5_000,
    reportCompressedSize: false,
  },
  worker: { format: 'es' },
  // `npx vite web` reloads pages as they are edited, and takes the API from `npm start`.
  server: { proxy: { '/graphql': { target: 'http://127.0.0.1:4000', ws: true } } },
});

import { defineConfig } from 'vite';

// The customer's page shares no chunk with the dashboard. Its addresses are relative, so it works under any prefix.
export default defineConfig({
  base: './',
  build: {
    outDir: '../../dist/web/pay',
    emptyOutDir: true,
    modulePreload: false,
    reportCompressedSize: false,
  },
});

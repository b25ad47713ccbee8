import type { CodegenConfig } from '@graphql-codegen/cli';

export default {
  schema: '../../schema.graphql',
  documents: ['operations.ts'],
  generates: {
    'generated/': {
      preset: 'client',
      presetConfig: { fragmentMasking: false },
      config: {
        // Documents stay strings, so the client needs no GraphQL library when it runs.
        documentMode: 'string',
        useTypeImports: true,
        enumsAsTypes: true,
        // Without it, a scalar that is missing below would silently lose its type.
        strictScalars: true,
        scalars: {
          Amount: 'string',
          BigInt: 'string',
          CurrencyCode: 'string',
          Date: 'string',
          DateTime: 'string',
          Decimal: { input: 'string | number', output: 'string' },
          JSON: 'unknown',
        },
      },
    },
  },
} satisfies CodegenConfig;

import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importDirection } from './scripts/eslint-import-direction.mjs';

const SERVER = ['src/**/*.ts', 'migrations/**/*.ts', 'ormconfig.ts'];
const WEB = ['web/**/*.{ts,tsx}'];
const SERVER_PARTS = { shared: ['src/platform'], list: 'src/features/index.ts', last: 'src/cli' };
const WEB_PARTS = {
  shared: ['api', 'commands', 'files', 'forms', 'session', 'shell', 'styles', 'ui', 'values'].map(
    (name) => `web/src/${name}`,
  ),
  list: 'web/src/features.ts',
  last: 'web/src/main.tsx',
};
const ENVIRONMENT = 'Only cli/ and ormconfig.ts read the environment. Take the setting as an argument.';

export default defineConfig(
  globalIgnores(['**/dist', 'coverage', '**/generated']),
  {
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'prefer-const': 'error' },
  },
  { files: ['*.js'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: ['**/*.{ts,tsx,mts}'],
    extends: [typescript.configs.strict],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: [...SERVER, ...WEB],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      // This includes bigint, which is how money is held.
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowAny: false, allowNullish: false, allowBoolean: false },
      ],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx,mts}'],
    rules: {
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { plugins: { local: { rules: { 'import-direction': importDirection } } } },
  { files: ['src/**/*.ts'], rules: { 'no-console': 'error', 'local/import-direction': ['error', SERVER_PARTS] } },
  { files: ['web/src/**/*.{ts,tsx}'], rules: { 'local/import-direction': ['error', WEB_PARTS] } },
  {
    files: SERVER,
    ignores: ['src/platform/graphql/**', 'src/features/**/api/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        { name: 'type-graphql', message: "Only a feature's api/ knows about type-graphql." },
      ],
    },
  },
  {
    files: SERVER,
    ignores: ['src/cli/**', 'ormconfig.ts'],
    rules: {
      'no-restricted-properties': ['error', { object: 'process', property: 'env', message: ENVIRONMENT }],
      'no-restricted-imports': [
        'error',
        ...['process', 'node:process'].map((name) => ({ name, importNames: ['env'], message: ENVIRONMENT })),
      ],
    },
  },
  { files: ['src/cli/**'], rules: { 'no-console': 'off' } },
  { files: WEB, languageOptions: { globals: globals.browser } },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.jest },
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      // A wrong guess fails the test, which is what it is there for.
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'MemberExpression[object.name=/^(test|it|describe)$/][property.name="only"]',
          message: 'This would switch off the rest of the file.',
        },
        {
          selector:
            'MemberExpression[property.name=/^(concurrent|doMock|useFakeTimers)$/], [callee.property.name="mock"]',
          message: 'test/support/runtime.js does not provide for this.',
        },
      ],
    },
  },
);

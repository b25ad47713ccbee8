import { join } from 'node:path';
import { ESLint } from 'eslint';

// The project's configuration, less the rules that would first type-check everything.
const eslint = new ESLint({
  cwd: join(__dirname, '../..'),
  ruleFilter: ({ ruleId }) => ruleId === 'local/import-direction',
  overrideConfig: { languageOptions: { parserOptions: { projectService: false } } },
});

test.each([
  {
    file: 'src/features/invoices/feature.ts',
    allowed: ["import '../../platform/features';", "import '../ledger/feature';", "import './create-invoice';"],
    refused: [
      "import '../payments/feature';",
      "export * from '../stripe/feature';",
      "void import('..');",
      "export type Main = typeof import('../../cli/main');",
    ],
  },
  {
    file: 'src/features/banking/feature.ts',
    allowed: ["import './statements/reading';", "import '../stripe/payouts/feature';"],
    refused: ["import './matching/feature';"],
  },
  {
    file: 'src/platform/features.ts',
    allowed: ["import './writer/books';"],
    refused: ["import '../features/events/feature';", "import '../cli/logger';"],
  },
  {
    file: 'web/src/invoices/feature.ts',
    allowed: ["import '../ui/page';", "import '../customers/customer-field';", "import './invoice';"],
    refused: ["import '../payments/record-payment';", "import '../features';"],
  },
])('ESLint lets $file import only what is shared and the features before it', async ({ file, allowed, refused }) => {
  const lines = [...allowed, ...refused];
  const [result] = await eslint.lintText(lines.join('\n'), { filePath: file });
  expect(result!.messages.map(({ line }) => lines[line - 1])).toEqual(refused);
});

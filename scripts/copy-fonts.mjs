// Copies what PDFs use of Fontsource's packages into dist/fonts, with their licences. The rest is half of their size.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './bootstrap/shell.mjs';

const DASHBOARD_FONT = '@fontsource-variable/inter';
const USED = /^(LICENSE|unicode\.json|files\/.*-(400|600|700|wght)-normal\.woff2)$/;

const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
for (const family of Object.keys(devDependencies)) {
  if (!family.startsWith('@fontsource') || family === DASHBOARD_FONT) continue;
  const source = join(ROOT, 'node_modules', family);
  for (const file of readdirSync(source, { recursive: true })) {
    if (USED.test(file)) cpSync(join(source, file), join(ROOT, 'dist/fonts', family, file));
  }
}

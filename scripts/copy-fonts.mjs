// Copies what PDFs use of Fontsource's packages into dist/fonts, with their licences. The rest is half of their size.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './bootstrap/shell.mjs';

const DASHBOARD_FONT = '@fontsource-variable/inter';

function copy(file) {
  cpSync(join(ROOT, 'node_modules', file), join(ROOT, 'dist/fonts', file));
}

const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
for (const family of Object.keys(devDependencies)) {
  if (!family.startsWith('@fontsource') || family === DASHBOARD_FONT) continue;
  for (const name of ['LICENSE', 'unicode.json']) copy(`${family}/${name}`);
}

// Only now, since it reads those ranges as it loads.
const { fileOf, slicesFor } = await import('../dist/src/features/documents/pdf/font-slices.js');
for (const slice of slicesFor('')) for (const weight of ['regular', 'bold']) copy(fileOf(slice, weight).path);

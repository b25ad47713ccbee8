import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CODE_BLOCK, pages } from './pages';

const proseOf = (page: string) => readFileSync(page, 'utf8').replaceAll(CODE_BLOCK, '');

const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('the links of %s lead to files and headings that exist', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(pages.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});

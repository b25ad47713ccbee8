import { readdirSync, readFileSync } from 'node:fs';

export const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((file) => `docs/${file}`),
].filter((file) => file.endsWith('.md'));

export const CODE_BLOCK = /^ *```(\w*)\n(.*?)^ *```/gms;

export function blocksOf(page: string) {
  return [...readFileSync(page, 'utf8').matchAll(CODE_BLOCK)].map(([, language, text]) => ({
    language: language!,
    text: text!,
  }));
}

export function examplesOf(page: string, language: string) {
  return blocksOf(page).flatMap((block) => (block.language === language ? block.text : []));
}

/** Their shell examples start the tests, the benchmark or a cluster of servers, which no test can do in turn. */
const ABOUT_TESTING = ['README.md', 'docs/faults.md', 'docs/performance.md', 'docs/scaling.md'];

export const pagesOfManual = pages.filter((page) => !ABOUT_TESTING.includes(page));

export const pagesWith = (language: string) =>
  (language === 'graphql' ? pages : pagesOfManual).filter((page) => examplesOf(page, language).length > 0);

import { execFileSync } from 'node:child_process';

function pdftotext(pdf: Uint8Array, mode: string) {
  return execFileSync('pdftotext', [mode, '-enc', 'UTF-8', '-', '-'], { input: pdf, maxBuffer: 2 ** 28 }).toString();
}

/** The text of each page as poppler reads it, with single spaces and without its direction marks. */
export function pdfPages(pdf: Uint8Array) {
  return pdftotext(pdf, '-layout')
    .replace(/[\u202a-\u202e]/g, '')
    .replace(/ +/g, ' ')
    .split('\f')
    .slice(0, -1);
}

export const pdfText = (pdf: Uint8Array) => pdfPages(pdf).join('\n');

/** Each word with its place on the page. Poppler lists a word's letters from left to right, whatever the script. */
export function pdfWords(pdf: Uint8Array) {
  const words = pdftotext(pdf, '-bbox').matchAll(/<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</g);
  return [...words].map(([, left, top, right, bottom, text]) => ({
    text: text!,
    left: Number(left),
    top: Number(top),
    right: Number(right),
    bottom: Number(bottom),
  }));
}

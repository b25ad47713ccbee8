// Which fonts there are, and their files. The build ships only these.

import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DIST } from '../../../platform/built-files';

export type Weight = 'regular' | 'bold';

/** Fontsource cuts each family into small files by character range, so only those that a document uses are read. */
export interface FontSlice {
  family: string;
  name: string;
  characters: RegExp;
  /** Of a family that is not variable and has no semibold. */
  boldWeight?: number;
}

const WEIGHTS: Record<Weight, number> = { regular: 400, bold: 600 };

const NOTO_SCRIPTS = `armenian bengali ethiopic georgian gujarati gurmukhi kannada khmer lao malayalam myanmar oriya
  sinhala tamil telugu thaana`.split(/\s+/);

const ALPHABETS = [
  ...readSlices('@fontsource/noto-sans'),
  ...readSlices('@fontsource/noto-sans-hebrew'),
  ...readSlices('@fontsource/vazirmatn', 'arabic'),
  ...readSlices('@fontsource/sarabun', 'thai'),
  ...NOTO_SCRIPTS.flatMap((script) => readSlices(`@fontsource-variable/noto-sans-${script}`, script)),
];

// Fontsource's Noto Sans is cut down to the letters of languages. DejaVu has fractions, subscripts, arrows and ticks,
// and at the width of Latin text. Like the mathematics, it comes whole in a file that is called "latin".
const COMMON_SYMBOLS: FontSlice = {
  family: '@fontsource/dejavu-sans',
  name: 'latin',
  characters: /[\u0100-\u058f\u1d00-\u245f\u2500-\u2e7f\ufb00-\ufb17]/,
  boldWeight: 700,
};

const RARE_SYMBOLS: FontSlice[] = [
  ...readSlices('@fontsource-variable/noto-sans-symbols', 'symbols'),
  ...readSlices('@fontsource/noto-sans-symbols-2', 'symbols').map((slice) => ({ ...slice, boldWeight: 400 })),
  {
    family: '@fontsource/noto-sans-math',
    name: 'latin',
    characters: /[\u2000-\u2bff\u{1d400}-\u{1d7ff}]/u,
    boldWeight: 400,
  },
];

const SIMPLIFIED_CHINESE = readSlices('@fontsource-variable/noto-sans-sc');
const TRADITIONAL_CHINESE = readSlices('@fontsource-variable/noto-sans-tc');
const JAPANESE = readSlices('@fontsource-variable/noto-sans-jp');
const KOREAN = readSlices('@fontsource-variable/noto-sans-kr');
const EMOJI = readSlices('@fontsource-variable/noto-emoji');

/** Every slice, in the order in which to try them for this text. */
export function slicesFor(text: string): FontSlice[] {
  // The languages share Han characters but draw some differently. Kana show that the reader expects Japanese forms.
  const han = /[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)
    ? [...JAPANESE, ...SIMPLIFIED_CHINESE]
    : [...SIMPLIFIED_CHINESE, ...JAPANESE];
  return [...ALPHABETS, COMMON_SYMBOLS, ...han, ...TRADITIONAL_CHINESE, ...KOREAN, ...EMOJI, ...RARE_SYMBOLS];
}

/** `wght` is set if the file is a variable font, from which this weight has to be made. */
export function fileOf(slice: FontSlice, weight: Weight): { path: string; wght?: number } {
  const wght = (weight === 'bold' ? slice.boldWeight : undefined) ?? WEIGHTS[weight];
  const pathOf = (variant: string | number): string => `${slice.family}/files/${stem(slice)}-${variant}-normal.woff2`;
  return slice.family.startsWith('@fontsource-variable/') ? { path: pathOf('wght'), wght } : { path: pathOf(wght) };
}

function readSlices(family: string, only?: string): FontSlice[] {
  const ranges = JSON.parse(readFontFile(`${family}/unicode.json`).toString()) as Record<string, string>;
  // As in CSS, where ranges overlap the later slice wins.
  return Object.entries(ranges)
    .reverse()
    .filter(([name]) => only === undefined || name === only)
    .map(([name, range]) => ({
      family,
      name: name.replace(/[[\]]/g, ''),
      characters: new RegExp(`[${range.replace(/(?:,?U\+)?([\da-f]+)/gi, '\\u{$1}')}]`, 'u'),
    }));
}

export function readFontFile(path: string): Buffer {
  return readFileSync(join(DIST, 'fonts', path));
}

export function stem({ family, name }: FontSlice): string {
  return `${basename(family)}-${name}`;
}

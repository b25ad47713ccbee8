import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { create, type Font } from 'fontkit';
import subsetFont from 'subset-font';
import { DIST } from '../../../platform/built-files';
import { type Shaper, shaperFor } from './shaper';

export type Weight = 'regular' | 'bold';
export type Typeface = Record<Weight, Font>;

/** Fontsource cuts each family into small files by character range, so only those that a document uses are read. */
interface FontSlice {
  family: string;
  name: string;
  characters: RegExp;
  /** Of a family that is not variable and has no semibold. */
  boldWeight?: number;
  loaded?: Promise<Record<Weight, LoadedFont>>;
}

interface LoadedFont {
  trueType: Buffer;
  shape: Shaper;
}

export const INVISIBLE = /[\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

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

/** Maps each character of the text to the first typeface that can draw it. One that none can draw is left out. */
export async function findTypefaces(text: string): Promise<Map<string, Typeface>> {
  // The languages share Han characters but draw some differently. Kana show that the reader expects Japanese forms.
  const han = /[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)
    ? [...JAPANESE, ...SIMPLIFIED_CHINESE]
    : [...SIMPLIFIED_CHINESE, ...JAPANESE];
  const slices = [...ALPHABETS, COMMON_SYMBOLS, ...han, ...TRADITIONAL_CHINESE, ...KOREAN, ...EMOJI, ...RARE_SYMBOLS];

  // fontkit remembers which text a glyph first stood for, so fonts are opened anew for each document.
  const opened = new Map<FontSlice, Typeface>();
  const typefaces = new Map<string, Typeface>();
  for (const character of new Set(text)) {
    for (const slice of slices) {
      if (!slice.characters.test(character)) continue;
      const typeface = opened.get(slice) ?? (await openTypeface(slice));
      opened.set(slice, typeface);
      if (canDraw(typeface, character)) {
        typefaces.set(character, typeface);
        break;
      }
    }
  }
  return typefaces;
}

/** The characters of the text that need a glyph and have none. */
export async function findUnprintable(text: string): Promise<string[]> {
  const visible = [...new Set(text)].filter((character) => !INVISIBLE.test(character) && /\S/.test(character));
  const typefaces = await findTypefaces(visible.join(''));
  return visible.filter((character) => !typefaces.has(character));
}

export function canDraw(typeface: Typeface, character: string): boolean {
  return typeface.regular.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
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

async function openTypeface(slice: FontSlice): Promise<Typeface> {
  const loaded = await (slice.loaded ??= Promise.all([loadFont(slice, 'regular'), loadFont(slice, 'bold')]).then(
    ([regular, bold]) => ({ regular, bold }),
  ));
  const open = (weight: Weight): Font => {
    const font = create(loaded[weight].trueType) as Font;
    return Object.defineProperties(font, {
      // A family's slices and weights share one name, and pdfkit would take them for one font.
      postscriptName: { value: `${stem(slice)}-${weight}` },
      layout: { value: (text: string) => loaded[weight].shape(font, text) },
    });
  };
  return { regular: open('regular'), bold: open('bold') };
}

/** fontkit can embed neither WOFF2 nor a variable font, so HarfBuzz makes plain TrueType of the one weight. */
async function loadFont(slice: FontSlice, weight: Weight): Promise<LoadedFont> {
  const wght = (weight === 'bold' ? slice.boldWeight : undefined) ?? WEIGHTS[weight];
  const variable = slice.family.startsWith('@fontsource-variable/');
  const file = `${slice.family}/files/${stem(slice)}-${variable ? 'wght' : wght}-normal.woff2`;
  const trueType = await subsetFont(readFontFile(file), null, {
    targetFormat: 'sfnt',
    keepAllGlyphs: true,
    variationAxes: variable ? { wght } : undefined,
  });
  return { trueType, shape: await shaperFor(trueType) };
}

function readFontFile(path: string): Buffer {
  return readFileSync(join(DIST, 'fonts', path));
}

function stem({ family, name }: FontSlice): string {
  return `${basename(family)}-${name}`;
}

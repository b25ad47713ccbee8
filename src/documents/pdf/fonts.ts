import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { create, type Font } from 'fontkit';
import subsetFont from 'subset-font';

export type Weight = 'regular' | 'bold';
export type Typeface = Record<Weight, Font>;

/** Fontsource cuts each family into small files by character range, so only those that a document uses are read. */
interface FontSlice {
  family: string;
  name: string;
  characters: RegExp;
  trueType?: Promise<Record<Weight, Buffer>>;
}

const WEIGHTS: Record<Weight, number> = { regular: 400, bold: 600 };

const ALPHABETS = [
  ...readSlices('@fontsource/noto-sans'),
  ...readSlices('@fontsource/noto-sans-hebrew'),
  // Noto's own Arabic and Thai have empty mark anchors, on which fontkit throws.
  ...readSlices('@fontsource/vazirmatn').filter(({ name }) => name === 'arabic'),
  ...readSlices('@fontsource/sarabun').filter(({ name }) => name === 'thai'),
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
  const slices = [...ALPHABETS, ...han, ...TRADITIONAL_CHINESE, ...KOREAN, ...EMOJI];

  // fontkit remembers which text a glyph first stood for, so fonts are opened anew for each document.
  const opened = new Map<FontSlice, Typeface>();
  const typefaces = new Map<string, Typeface>();
  for (const character of new Set(text)) {
    for (const slice of slices.filter(({ characters }) => characters.test(character))) {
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

export function canDraw(typeface: Typeface, character: string): boolean {
  return typeface.regular.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
}

function readSlices(family: string): FontSlice[] {
  const ranges = JSON.parse(readFileSync(require.resolve(`${family}/unicode.json`), 'utf8')) as Record<string, string>;
  // As in CSS, where ranges overlap the later slice wins.
  return Object.entries(ranges)
    .reverse()
    .map(([name, range]) => ({
      family,
      name: name.replace(/[[\]]/g, ''),
      characters: new RegExp(`[${range.replace(/(?:,?U\+)?([\da-f]+)/gi, '\\u{$1}')}]`, 'u'),
    }));
}

async function openTypeface(slice: FontSlice): Promise<Typeface> {
  const trueType = await (slice.trueType ??= Promise.all([
    readTrueType(slice, 'regular'),
    readTrueType(slice, 'bold'),
  ]).then(([regular, bold]) => ({ regular, bold })));
  // A family's slices and weights share one name, and pdfkit would take them for one font.
  const open = (weight: Weight): Font =>
    Object.defineProperty(create(trueType[weight]) as Font, 'postscriptName', { value: `${stem(slice)}-${weight}` });
  return { regular: open('regular'), bold: open('bold') };
}

/** fontkit can embed neither WOFF2 nor a variable font, so HarfBuzz makes plain TrueType of the one weight. */
function readTrueType(slice: FontSlice, weight: Weight): Promise<Buffer> {
  const variable = slice.family.startsWith('@fontsource-variable/');
  const file = `${slice.family}/files/${stem(slice)}-${variable ? 'wght' : WEIGHTS[weight]}-normal.woff2`;
  return subsetFont(readFileSync(require.resolve(file)), null, {
    targetFormat: 'sfnt',
    keepAllGlyphs: true,
    variationAxes: variable ? { wght: WEIGHTS[weight] } : undefined,
  });
}

function stem({ family, name }: FontSlice): string {
  return `${basename(family)}-${name}`;
}

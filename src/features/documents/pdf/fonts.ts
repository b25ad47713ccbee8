import { create, type Font } from 'fontkit';
import subsetFont from 'subset-font';
import { getOrCreate } from '../../../platform/values/collections';
import { fileOf, type FontSlice, readFontFile, slicesFor, stem, type Weight } from './font-slices';
import { type Shaper, shaperFor } from './shaper';

export type Typeface = Record<Weight, Font>;

interface LoadedFont {
  trueType: Buffer;
  shape: Shaper;
}

const loadedFonts = new Map<FontSlice, Promise<Record<Weight, LoadedFont>>>();

export const INVISIBLE = /[\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

/** Maps each character of the text to the first typeface that can draw it. One that none can draw is left out. */
export async function findTypefaces(text: string): Promise<Map<string, Typeface>> {
  const slices = slicesFor(text);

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

async function openTypeface(slice: FontSlice): Promise<Typeface> {
  const loaded = await getOrCreate(loadedFonts, slice, () =>
    Promise.all([loadFont(slice, 'regular'), loadFont(slice, 'bold')]).then(([regular, bold]) => ({ regular, bold })),
  );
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
  const { path, wght } = fileOf(slice, weight);
  const trueType = await subsetFont(readFontFile(path), null, {
    targetFormat: 'sfnt',
    keepAllGlyphs: true,
    variationAxes: wght ? { wght } : undefined,
  });
  return { trueType, shape: await shaperFor(trueType) };
}

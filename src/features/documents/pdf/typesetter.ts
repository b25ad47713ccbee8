import bidiFactory, { type EmbeddingLevels } from 'bidi-js';
import type { Font } from 'fontkit';
import LineBreaker from 'linebreak';
import { LRUCache } from 'lru-cache';
import { getOrCreate } from '../../../platform/values/collections';
import { splitLines } from '../text';
import type { Weight } from './font-slices';
import { canDraw, findTypefaces, INVISIBLE, type Typeface } from './fonts';
import type { Pdf } from './pdf';

export interface TextStyle {
  size: number;
  weight: Weight;
  color: string;
}

/** One line of text, ready to draw from left to right. */
export interface TextLine {
  runs: Run[];
  style: TextStyle;
  width: number;
  height: number;
  /** Part of a right-to-left paragraph of several lines, which reads best against the right edge. */
  flushRight: boolean;
}

/** A stretch of one font and one direction. */
interface Run {
  text: string;
  font: Font;
  start: number;
  level: number;
  width: number;
}

interface Paragraph {
  text: string;
  embedding: EmbeddingLevels;
}

const bidi = bidiFactory();

const LINE_HEIGHT = 1.45;
const BASELINE = 1.08;
const MISSING_CHARACTER = '\ufffd';
const NON_JOINER = '\u200c';
const JOINS_PREVIOUS = /\p{M}|\p{Join_Control}/u;
/** Khmer and Myanmar have a sign that stacks the next consonant under this one. */
const CLUSTER = /.(?:[\u1039\u17d2]\p{L}|[\p{M}\p{Join_Control}])*/gsu;
const RIGHT_TO_LEFT_SCRIPT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}]/u;
/** From Devanagari to Myanmar, and Khmer. Their glyphs merge and change places, so a reader needs the text to copy. */
const REORDERING_SCRIPT = /[\u0900-\u109f\u1780-\u17ff]/;

/** Adds what pdfkit's own text lacks: a fallback from font to font, and the Unicode bidirectional algorithm. */
export class Typesetter {
  private readonly widths = new LRUCache<string, number>({ max: 5_000 });

  private constructor(
    private readonly pdf: Pdf,
    private readonly typefaces: Map<string, Typeface>,
  ) {}

  /** Loads the fonts for printable ASCII and for every character of `text`. */
  static async create(pdf: Pdf, text: string): Promise<Typesetter> {
    const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
    const characters = [...new Set(ascii + MISSING_CHARACTER + text.normalize())];
    const mirrored = characters.map((character) => bidi.getMirroredCharacter(character) ?? '');
    return new Typesetter(pdf, await findTypefaces([...characters, ...mirrored].join('')));
  }

  /** Breaks text into lines no wider than `width`. Several empty lines in a row count as one. */
  wrap(text: string, style: TextStyle, width: number): TextLine[] {
    return splitLines(text.normalize())
      .map((paragraph) => paragraph.replace(/[\t ]+/g, ' ').trim())
      .filter((paragraph, index, all) => paragraph !== '' || all[index - 1] !== '')
      .flatMap((paragraph) => this.wrapParagraph(paragraph, style, width));
  }

  /** Sets text on a single line, however wide. */
  line(text: string, style: TextStyle): TextLine {
    const paragraph = analyse(text.normalize().replace(/\s+/g, ' '));
    return this.setLine(paragraph, 0, paragraph.text.length, style, false);
  }

  /** `line`, in smaller type if it would be wider than `width`. */
  fit(text: string, style: TextStyle, width: number): TextLine {
    const line = this.line(text, style);
    return line.width <= width ? line : this.line(text, { ...style, size: (style.size * width) / line.width });
  }

  draw(line: TextLine, left: number, top: number): void {
    const { size, color } = line.style;
    this.pdf.fillColor(color);
    let x = left;
    for (const run of line.runs) {
      this.pdf.actualText = REORDERING_SCRIPT.test(run.text) ? run.text : null;
      this.select(run.font, size).text(run.text, x, top + size * BASELINE, {
        lineBreak: false,
        baseline: 'alphabetic',
        ...shapingOptions(run.text),
      });
      x += run.width;
    }
  }

  /** Draws the line as shapes, centred on the origin, so that it never gets in the way of selecting text. */
  drawOutline(line: TextLine): void {
    let x = -line.width / 2;
    for (const { font, text } of line.runs) {
      const scale = line.style.size / font.unitsPerEm;
      for (const glyph of font.glyphsForString(text)) {
        this.pdf.save().transform(scale, 0, 0, -scale, x, (font.capHeight * scale) / 2);
        this.pdf.path(glyph.path.toSVG()).fill(line.style.color).restore();
        x += glyph.advanceWidth * scale;
      }
    }
  }

  private wrapParagraph(text: string, style: TextStyle, width: number): TextLine[] {
    const paragraph = analyse(text);
    const starts = [0];
    let used = 0;
    for (const [start, end] of this.unbreakablePieces(paragraph, style, width)) {
      if (used > 0 && used + this.measure(paragraph, start, withoutFinalSpace(text, end), style) > width) {
        starts.push(start);
        used = 0;
      }
      used += this.measure(paragraph, start, end, style);
    }
    const flushRight = starts.length > 1 && paragraph.embedding.paragraphs[0]?.level === 1;
    return starts.map((start, index) =>
      this.setLine(paragraph, start, withoutFinalSpace(text, starts[index + 1] ?? text.length), style, flushRight),
    );
  }

  /** Words, or the single characters of a word that is wider than a whole line. */
  private *unbreakablePieces(paragraph: Paragraph, style: TextStyle, width: number): Generator<[number, number]> {
    const breaker = new LineBreaker(paragraph.text);
    let start = 0;
    for (let next = breaker.nextBreak(); next !== null; next = breaker.nextBreak()) {
      if (this.measure(paragraph, start, withoutFinalSpace(paragraph.text, next.position), style) <= width) {
        yield [start, next.position];
      } else {
        for (const cluster of paragraph.text.slice(start, next.position).matchAll(CLUSTER)) {
          yield [start + cluster.index, start + cluster.index + cluster[0].length];
        }
      }
      start = next.position;
    }
  }

  private setLine(paragraph: Paragraph, start: number, end: number, style: TextStyle, flushRight: boolean): TextLine {
    const runs = this.splitRuns(paragraph, start, end, style);
    if (runs.some((run) => run.level > 0)) {
      const order = bidi.getReorderedIndices(paragraph.text, paragraph.embedding, start, end - 1);
      const places = new Map(order.slice(start, end).map((index, place) => [index, place]));
      runs.sort((a, b) => (places.get(a.start) ?? 0) - (places.get(b.start) ?? 0));
    }
    return { runs, style, width: totalWidth(runs), height: style.size * LINE_HEIGHT, flushRight };
  }

  private measure(paragraph: Paragraph, start: number, end: number, style: TextStyle): number {
    return totalWidth(this.splitRuns(paragraph, start, end, style));
  }

  private splitRuns({ text, embedding }: Paragraph, start: number, end: number, style: TextStyle): Run[] {
    const runs: Run[] = [];
    let typeface: Typeface | undefined;
    let run: Run | undefined;
    let next = start;
    for (let character of text.slice(start, end)) {
      const index = next;
      next += character.length;
      const level = embedding.levels[index] ?? 0;
      if (level % 2 === 1) character = bidi.getMirroredCharacter(character) ?? character;

      // An accent or a joiner only works in the font of the letter before it.
      if (!(typeface && JOINS_PREVIOUS.test(character) && canDraw(typeface, character))) {
        // Letters in different runs do not join, which is all that this character asks for.
        if (character === NON_JOINER) run = undefined;
        if (INVISIBLE.test(character)) continue;
        if (!this.typefaces.has(character)) character = /\s/.test(character) ? ' ' : MISSING_CHARACTER;
        typeface = this.typefaces.get(character);
        if (!typeface) throw new Error(`No font has the character ${character}`);
      }
      const font = typeface[style.weight];
      if (run?.font !== font || run.level !== level) {
        run = { text: '', font, start: index, level, width: 0 };
        runs.push(run);
      }
      run.text += character;
    }
    for (const whole of runs) {
      whole.text = inShapingOrder(whole);
      whole.width = this.widthOf(whole.text, whole.font) * style.size;
    }
    return runs;
  }

  /** At a size of one point. */
  private widthOf(text: string, font: Font): number {
    return getOrCreate<string, number>(this.widths, `${font.postscriptName} ${text}`, () =>
      this.select(font, 1).widthOfString(text, shapingOptions(text)),
    );
  }

  private select(font: Font, size: number): PDFKit.PDFDocument {
    // pdfkit also takes an open fontkit font, which its type definitions do not know yet.
    return this.pdf.font(font as unknown as Buffer, font.postscriptName, size);
  }
}

/**
 * pdfkit keeps every word that it shapes, which for the longest invoice is hundreds of megabytes. Naming features,
 * even none, goes round that cache. Only single characters, of which CJK text is made, are worth keeping.
 */
function shapingOptions(text: string): PDFKit.Mixins.TextOptions {
  return text.length > 1 ? { features: [] } : {};
}

function analyse(text: string): Paragraph {
  return { text, embedding: bidi.getEmbeddingLevels(text) };
}

function withoutFinalSpace(text: string, end: number): number {
  return text[end - 1] === ' ' ? end - 1 : end;
}

function totalWidth(runs: Run[]): number {
  return runs.reduce((sum, run) => sum + run.width, 0);
}

/**
 * The shaper reverses a run by its script, not by its direction. So Arabic digits, which read from the left, and
 * punctuation between right-to-left words are handed to it backwards.
 */
function inShapingOrder({ text, level }: Run): string {
  const rightToLeft = level % 2 === 1;
  return RIGHT_TO_LEFT_SCRIPT.test(text) === rightToLeft ? text : (text.match(CLUSTER) ?? []).reverse().join('');
}

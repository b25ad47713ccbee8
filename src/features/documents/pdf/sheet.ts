import type { PaperSize } from '../document-style.entity';
import type { Palette } from '../palette';
import type { TextLine, Typesetter } from './typesetter';

/** In points, from the top left corner. */
export interface Page {
  width: number;
  height: number;
  left: number;
  right: number;
  top: number;
  /** Where rows end, above the footer. */
  bottom: number;
  contentWidth: number;
}

const PAPER: Record<PaperSize, [width: number, height: number]> = { A4: [595.28, 841.89], LETTER: [612, 792] };
const MARGIN = 50;
const BOTTOM_MARGIN = 69.89;
export const SECTION_GAP = 26;

/** Anything taller is split where it stands, since moving it whole would leave too large a hole. */
export const TALLEST_UNSPLIT_ROW = 200;

/** Takes a place among lines of text. */
export interface Picture {
  width: number;
  height: number;
  draw(left: number, top: number): void;
}

export interface Cell {
  lines: (TextLine | Picture)[];
  left: number;
  width: number;
  align?: 'right';
}

export function pageOf(paperSize: PaperSize): Page {
  const [width, height] = PAPER[paperSize];
  const [left, right] = [MARGIN, width - MARGIN];
  return { width, height, left, right, top: MARGIN, bottom: height - BOTTOM_MARGIN, contentWidth: right - left };
}

/** The same line, with more room below it. */
export function spaced<Line extends TextLine | Picture>(line: Line, room = 3): Line {
  return { ...line, height: line.height + room };
}

/**
 * Pages that fill from the top, row by row. Nothing is painted until all rows have their place: the footer needs
 * the number of pages, and pdfkit would otherwise hold every page in memory.
 */
export class Sheet {
  /** Draws what repeats at the top of each further page, such as a table's headings. */
  continuation: (() => void) | null = null;
  private y: number;
  private strokes: (() => void)[] = [];
  private readonly pages = [this.strokes];

  constructor(
    readonly pdf: PDFKit.PDFDocument,
    readonly type: Typesetter,
    readonly page: Page,
    readonly palette: Palette,
  ) {
    this.y = page.top;
  }

  skip(height: number): void {
    this.y += height;
  }

  /** Moves to a new page unless this much fits on the present one. */
  keepTogether(height: number): void {
    if (this.y + height > this.page.bottom) this.addPage();
  }

  rule(color: string): void {
    const { y } = this;
    this.strokes.push(() => this.pdf.moveTo(this.page.left, y).lineTo(this.page.right, y).lineWidth(0.6).stroke(color));
  }

  /** Paints a panel behind the rows that follow. */
  panel(left: number, height: number): void {
    this.keepTogether(height);
    const { y } = this;
    this.strokes.push(() => this.pdf.roundedRect(left, y, this.page.right - left, height, 3).fill(this.palette.panel));
  }

  /** Draws cells side by side, over as many pages as the longest needs. */
  row(cells: Cell[]): void {
    const height = Math.max(...cells.map((cell) => heightOf(cell.lines)));
    this.keepTogether(height <= TALLEST_UNSPLIT_ROW ? height : TALLEST_UNSPLIT_ROW / 4);

    let rest = this.placeWhatFits(cells);
    while (rest.length > 0) {
      this.addPage();
      rest = this.placeWhatFits(rest);
    }
  }

  paint(drawBackground: () => void, drawFooter: (pageNumber: number, pageCount: number) => void): void {
    for (const [index, strokes] of this.pages.entries()) {
      this.pdf.addPage({ size: [this.page.width, this.page.height], margin: 0 });
      drawBackground();
      for (const stroke of strokes) stroke();
      drawFooter(index + 1, this.pages.length);
    }
  }

  private placeWhatFits(cells: Cell[]): Cell[] {
    const top = this.y;
    const rest: Cell[] = [];
    for (const cell of cells) {
      let y = top;
      for (const [index, line] of cell.lines.entries()) {
        if (y + line.height > this.page.bottom) {
          rest.push({ ...cell, lines: cell.lines.slice(index) });
          break;
        }
        this.place(line, cell, y);
        y += line.height;
      }
      this.y = Math.max(this.y, y);
    }
    return rest;
  }

  private place(line: TextLine | Picture, cell: Cell, top: number): void {
    const isFlushRight = cell.align === 'right' || ('flushRight' in line && line.flushRight);
    const left = cell.left + (isFlushRight ? cell.width - line.width : 0);
    this.strokes.push(() => ('draw' in line ? line.draw(left, top) : this.type.draw(line, left, top)));
  }

  private addPage(): void {
    this.strokes = [];
    this.pages.push(this.strokes);
    this.y = this.page.top;
    this.continuation?.();
  }
}

export function heightOf(lines: Cell['lines']): number {
  return lines.reduce((sum, line) => sum + line.height, 0);
}

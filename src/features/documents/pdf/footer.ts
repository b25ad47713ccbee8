import { fill, localeOf } from '../locale';
import type { Paper } from '../printable';
import { documentTitle } from '../titles';
import { heightOf, type Page } from './sheet';
import { STYLES } from './styles';
import type { TextLine, Typesetter } from './typesetter';

/** Below the last row. */
const GAP = 24;
const LEGAL_GAP = 4;
/** Only text in very wide signs has more, and it must not fill the page. */
const MAX_LEGAL_LINES = 20;
const TITLE_WIDTH = 400;

/** The foot of each page: the tenant's legal details, the document's title and the page's number. */
export class Footer {
  /** How much higher the rows must end than on a page without legal details. */
  readonly extraHeight: number;
  private readonly legal: TextLine[];

  constructor(
    private readonly type: Typesetter,
    private readonly page: Page,
    private readonly printable: Paper,
  ) {
    const { footer } = printable.style;
    this.legal = footer === null ? [] : type.wrap(footer, STYLES.legal, page.contentWidth).slice(0, MAX_LEGAL_LINES);
    this.extraHeight = footer === null ? 0 : heightOf(this.legal) + LEGAL_GAP;
  }

  draw(pageNumber: number, pageCount: number): void {
    const { type, page, printable } = this;
    const { words } = localeOf(printable.language);
    const top = page.bottom + GAP;
    this.drawLines(this.legal, top - this.extraHeight);

    const isCancelled = printable.kind === 'invoice' && printable.mark === 'cancelled';
    const title = documentTitle(printable) + (isCancelled ? ` (${words.cancelled})` : '');
    this.drawLines(type.wrap(title, STYLES.footer, TITLE_WIDTH), top);
    const position = type.line(fill(words.page, { page: String(pageNumber), pages: String(pageCount) }), STYLES.footer);
    type.draw(position, page.right - position.width, top);
  }

  private drawLines(lines: TextLine[], top: number): void {
    for (const [index, line] of lines.entries()) this.type.draw(line, this.page.left, top + index * line.height);
  }
}

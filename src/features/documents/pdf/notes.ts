// What follows the totals.
import { epcPayload, howToPay } from '../bank-transfer';
import { convertedTaxNote } from '../converted-tax-note';
import { localeOf } from '../locale';
import type { Printable, PrintableInvoice, PrintableLine } from '../printable';
import { pageLinkLabel } from '../titles';
import { link, qrCode } from './pictures';
import { type Cell, SECTION_GAP, type Sheet, spaced } from './sheet';
import { STYLES } from './styles';

/** A reader needs four modules of white around a QR code. */
const CODE_MARGIN = 10;
const CODE_COLUMN_WIDTH = 115;

/** A mark such as "[1]" for each exemption reason. None if one reason holds for every line. */
export function exemptionMarks(lines: readonly PrintableLine[]): Map<string | undefined, string> {
  const reasons = [...new Set(lines.map((line) => line.exemptionReason))];
  if (reasons.length === 1) return new Map();
  return new Map(reasons.filter(Boolean).map((reason, index) => [reason, `[${index + 1}]`]));
}

export function drawNotes(sheet: Sheet, printable: Printable): void {
  const { words } = localeOf(printable.language);
  drawTaxNotes(sheet, printable);
  if (printable.kind === 'creditNote') {
    drawNote(sheet, words.reason, printable.reason);
  } else {
    drawNote(sheet, words.note, printable.memo);
    drawHowToPay(sheet, printable);
    drawPageLink(sheet, printable);
  }
}

function drawTaxNotes(sheet: Sheet, printable: Printable): void {
  const { lines, gross, language } = printable;
  const { left, contentWidth: width } = sheet.page;
  const marks = exemptionMarks(lines);
  const reasons = [...new Set(lines.flatMap((line) => line.exemptionReason ?? []))];
  const notes = reasons.map((reason) => [marks.get(reason), reason].filter(Boolean).join(' '));
  if (gross) notes.unshift(localeOf(language).words.pricesIncludeTax);
  const converted = convertedTaxNote(printable);
  if (converted) notes.unshift(converted);

  if (notes.length > 0) sheet.skip(SECTION_GAP / 2);
  for (const note of notes) sheet.row([{ left, width, lines: sheet.type.wrap(note, STYLES.body, width) }]);
}

function drawNote(sheet: Sheet, heading: string, text: string | null): void {
  if (!text?.trim()) return;
  sheet.skip(SECTION_GAP);
  sheet.row([note(sheet, heading, text, sheet.page.contentWidth)]);
}

function drawHowToPay(sheet: Sheet, invoice: PrintableInvoice): void {
  const { page, type } = sheet;
  const { words } = localeOf(invoice.language);
  const text = howToPay(invoice);
  if (text.trim() === '') return;

  const payload = epcPayload(invoice);
  const cells = [note(sheet, words.howToPay, text, page.contentWidth - (payload ? CODE_COLUMN_WIDTH : 0))];
  if (payload) {
    const code = qrCode(sheet.pdf, payload);
    const caption = spaced(type.fit(words.scanToPay, STYLES.heading, code.width), CODE_MARGIN);
    cells.push({ left: page.right - code.width, width: code.width, lines: [caption, code] });
    sheet.keepTogether(SECTION_GAP + caption.height + code.height);
  }
  sheet.skip(SECTION_GAP);
  sheet.row(cells);
}

function drawPageLink(sheet: Sheet, invoice: PrintableInvoice): void {
  if (!invoice.pageLink) return;
  const { url, isSpelledOut } = invoice.pageLink;
  const { type, palette } = sheet;
  const { left, contentWidth: width } = sheet.page;
  const label = link(sheet, type.line(pageLinkLabel(invoice), { ...STYLES.strong, color: palette.text }), url);
  sheet.skip(SECTION_GAP / 2);
  sheet.row([{ left, width, lines: [spaced(label), ...(isSpelledOut ? [type.fit(url, STYLES.muted, width)] : [])] }]);
}

function note({ type, page }: Sheet, heading: string, text: string, width: number): Cell {
  const lines = type.wrap(text, STYLES.body, width);
  return { left: page.left, width, lines: [spaced(type.line(heading, STYLES.heading)), ...lines] };
}

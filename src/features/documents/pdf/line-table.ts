import { fill, localeOf } from '../locale';
import { COLORS } from '../palette';
import { isZero, type Printable, type PrintableLine } from '../printable';
import { exemptionMarks } from './notes';
import { type Cell, heightOf, type Sheet, TALLEST_UNSPLIT_ROW } from './sheet';
import { STYLES } from './styles';
import type { TextLine, TextStyle } from './typesetter';

interface Column {
  heading: string;
  figure: (line: PrintableLine) => string;
}

export const INSET = 8;
const COLUMN_GAP = 18;
const ROW_PADDING = 6;
const HEADING_HEIGHT = 22;
const NARROWEST_DESCRIPTION = 150;

export function drawLineTable(sheet: Sheet, printable: Printable): void {
  const { page } = sheet;
  const natural = chooseColumns(printable).map((column) => ({
    ...column,
    width: Math.max(
      sheet.type.line(column.heading, STYLES.heading).width,
      ...printable.lines.map((line) => sheet.type.line(column.figure(line), STYLES.body).width),
    ),
  }));
  // A figure is never broken or cut. Where they are very long, they all shrink to leave room for the description.
  const needed = natural.reduce((sum, column) => sum + COLUMN_GAP + column.width, 0);
  const scale = Math.min(1, (page.contentWidth - 2 * INSET - NARROWEST_DESCRIPTION) / needed);
  const description = { left: page.left + INSET, width: page.contentWidth - 2 * INSET - needed * scale };

  function cells(descriptionLines: TextLine[], text: (column: Column) => string, style: TextStyle): Cell[] {
    const row: Cell[] = [{ ...description, lines: descriptionLines }];
    let left = description.left + description.width;
    for (const column of natural) {
      const width = (COLUMN_GAP + column.width) * scale;
      const line = sheet.type.line(text(column), { ...style, size: style.size * scale });
      row.push({ left, width, align: 'right', lines: [line] });
      left += width;
    }
    return row;
  }

  function drawHeadings(): void {
    const heading = sheet.type.line(localeOf(printable.language).words.description, STYLES.heading);
    const padding = (HEADING_HEIGHT - heading.height) / 2;
    sheet.panel(page.left, HEADING_HEIGHT);
    sheet.skip(padding);
    sheet.row(cells([heading], (column) => column.heading, STYLES.heading));
    sheet.skip(padding + ROW_PADDING);
  }

  // The headings must not stay behind when the first row moves to the next page.
  const firstRow = heightOf(sheet.type.wrap(printable.lines[0]?.description ?? '', STYLES.body, description.width));
  const withFirstRow = HEADING_HEIGHT + ROW_PADDING + Math.min(firstRow, TALLEST_UNSPLIT_ROW);
  sheet.keepTogether(Math.max(4 * HEADING_HEIGHT, withFirstRow));
  drawHeadings();
  sheet.continuation = drawHeadings;
  for (const line of printable.lines) {
    const text = sheet.type.wrap(line.description, STYLES.body, description.width);
    sheet.row(cells(text, (column) => column.figure(line), STYLES.body));
    sheet.skip(ROW_PADDING);
    sheet.rule(COLORS.rule);
    sheet.skip(ROW_PADDING);
  }
  sheet.continuation = null;
}

/** A column that would be empty or zero on every line is left out. */
function chooseColumns({ lines, currency, language }: Printable): Column[] {
  const locale = localeOf(language);
  const { words } = locale;
  const amount = (decimal: string): string => locale.amount(decimal, currency);
  const marks = exemptionMarks(lines);

  const columns: Column[] = [];
  if (lines.some((line) => line.quantity !== undefined)) {
    columns.push(
      { heading: words.quantity, figure: ({ quantity = '1', unit }) => locale.quantity(quantity, unit) },
      { heading: words.unitPrice, figure: ({ unitPrice = '0' }) => amount(unitPrice) },
    );
  }
  const discountOf = ({ discountPercent = '0', discountAmount }: PrintableLine): string =>
    [!isZero(discountPercent) && locale.percent(discountPercent), discountAmount && amount(discountAmount)]
      .filter(Boolean)
      .join(' + ');
  if (lines.some(discountOf)) columns.push({ heading: words.discount, figure: discountOf });
  if (marks.size > 0 || lines.some((line) => !isZero(line.taxPercent))) {
    columns.push({
      heading: words.tax,
      figure: (line) => marks.get(line.exemptionReason) ?? locale.percent(line.taxPercent),
    });
  }
  return [...columns, { heading: fill(words.amount, { currency }), figure: (line) => amount(line.gross ?? line.net) }];
}

import { type Locale, localeOf } from '../locale';
import { partyDetails } from '../party-details';
import type { Paper } from '../printable';
import { kindName } from '../titles';
import { logoPicture } from './pictures';
import { type Cell, SECTION_GAP, type Sheet, spaced } from './sheet';
import { STYLES } from './styles';
import { headlineFigure } from './totals';
import type { TextLine, TextStyle } from './typesetter';

type Fact = [label: string, value: string, style?: TextStyle];

const BUYER_HEADINGS = { invoice: 'billTo', creditNote: 'creditTo', receipt: 'receivedFrom' } as const;

const LEFT_WIDTH = 265;
const RIGHT_WIDTH = 205;
const TITLE_SIZE = 24;
const LOGO_GAP = 10;
/** More of the seller's details go under the title, where there is room. */
const MOST_DETAILS_BELOW_ADDRESS = 2;

export function markOf(printable: Paper): string | null {
  if (printable.kind !== 'invoice' || printable.mark === null) return null;
  return localeOf(printable.language).words[printable.mark].toUpperCase();
}

export function drawLetterhead(sheet: Sheet, printable: Paper): void {
  const { type, palette } = sheet;
  const { number, seller, style, language } = printable;
  const title = [type.fit(kindName(printable), { size: TITLE_SIZE, weight: 'bold', color: palette.text }, RIGHT_WIDTH)];
  if (number !== null) title.push(...type.wrap(number, STYLES.number, RIGHT_WIDTH));
  const mark = markOf(printable);
  if (mark !== null) title.push(type.line(mark, STYLES.mark));
  const logo = style.logo ? [spaced(logoPicture(sheet.pdf, style.logo), LOGO_GAP)] : [];
  const { address, further } = partyDetails(seller, localeOf(language));
  const [below, aside] = further.length > MOST_DETAILS_BELOW_ADDRESS ? [[], further] : [further, []];
  if (aside.length > 0) {
    title.push(type.line('', STYLES.muted), ...type.wrap(aside.join('\n'), STYLES.muted, RIGHT_WIDTH));
  }

  sheet.row([
    onTheLeft(sheet, [...logo, ...partyLines(sheet, seller.name, STYLES.firm, [...address, ...below])]),
    { ...onTheRight(sheet, title), align: 'right' },
  ]);
  sheet.skip(SECTION_GAP);
}

export function drawBuyerAndFacts(sheet: Sheet, printable: Paper): void {
  const { type } = sheet;
  const locale = localeOf(printable.language);
  const heading = type.line(locale.words[BUYER_HEADINGS[printable.kind]], STYLES.heading);
  const { address, further } = partyDetails(printable.buyer, locale);
  const labels: TextLine[] = [];
  const values: TextLine[] = [];
  for (const [label, value, style = STYLES.body] of listFacts(printable, locale)) {
    const labelLine = type.line(label, STYLES.muted);
    const valueLines = type.wrap(value, style, RIGHT_WIDTH - labelLine.width - 10);
    labels.push(spaced(labelLine), ...valueLines.slice(1).map(() => spaced(type.line('', style))));
    values.push(...valueLines.map((line) => spaced(line)));
  }

  sheet.row([
    onTheLeft(sheet, [
      spaced(heading),
      ...partyLines(sheet, printable.buyer.name, STYLES.name, [...address, ...further]),
    ]),
    onTheRight(sheet, labels),
    { ...onTheRight(sheet, values), align: 'right' },
  ]);
  sheet.skip(SECTION_GAP);
}

function listFacts(printable: Paper, locale: Locale): Fact[] {
  const { words } = locale;
  if (printable.kind === 'receipt') {
    return [
      [words.forInvoice, printable.number],
      [words.receivedOn, locale.date(printable.receivedOn)],
      [words.amountReceived, locale.money(printable.amount, printable.currency), STYLES.strong],
    ];
  }
  const { issuedOn, servicePeriod, purchaseOrder, buyerReference } = printable;
  const facts: Fact[] = [];
  if (issuedOn !== null) facts.push([words.issueDate, locale.date(issuedOn)]);
  if (printable.kind === 'invoice') {
    const { dueOn, paymentTermsDays: days } = printable;
    if (days !== null) facts.push([words.terms, locale.terms(days)]);
    if (days === null || issuedOn !== null) facts.push([words.dueDate, locale.date(dueOn)]);
  } else {
    facts.push([words.forInvoice, printable.invoiceNumber]);
    // The law asks for it in several countries. A firm that has chosen no language keeps the plainer note.
    if (printable.seller.language ?? printable.buyer.language) {
      facts.push([words.invoiceDate, locale.date(printable.invoiceIssuedOn)]);
    }
  }
  if (servicePeriod) {
    const isOneDay = servicePeriod.from === servicePeriod.through;
    facts.push([isOneDay ? words.serviceDate : words.servicePeriod, locale.period(servicePeriod)]);
  }
  if (purchaseOrder !== null) facts.push([words.purchaseOrder, purchaseOrder]);
  if (buyerReference !== null) facts.push([words.buyerReference, buyerReference]);
  return [...facts, [...headlineFigure(printable), STYLES.strong]];
}

function partyLines({ type }: Sheet, name: string, nameStyle: TextStyle, details: string[]): TextLine[] {
  return [
    ...type.wrap(name, nameStyle, LEFT_WIDTH),
    ...details.flatMap((detail) => type.wrap(detail, STYLES.muted, LEFT_WIDTH)),
  ];
}

function onTheLeft({ page }: Sheet, lines: Cell['lines']): Cell {
  return { left: page.left, width: LEFT_WIDTH, lines };
}

function onTheRight({ page }: Sheet, lines: Cell['lines']): Cell {
  return { left: page.right - RIGHT_WIDTH, width: RIGHT_WIDTH, lines };
}

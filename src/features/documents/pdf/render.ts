import { buffer } from 'node:stream/consumers';
import { localeOf } from '../locale';
import { paletteOf } from '../palette';
import { partyDetails } from '../party-details';
import { type Paper, textOf } from '../printable';
import { documentTitle } from '../titles';
import { attach, type Attachment } from './attachment';
import { Footer } from './footer';
import { drawBuyerAndFacts, drawLetterhead, markOf } from './letterhead';
import { drawLineTable } from './line-table';
import { drawNotes } from './notes';
import { Pdf } from './pdf';
import { drawAcknowledgement } from './receipt';
import { pageOf, Sheet } from './sheet';
import { STYLES } from './styles';
import { drawTotals } from './totals';
import { Typesetter } from './typesetter';

const BAND_HEIGHT = 6;
const WIDEST_WATERMARK = 640;

/** Takes as long as the document is large, without yielding, so the server calls it through the printer. */
export async function renderPdf({
  attachment,
  ...printable
}: Paper & { attachment?: Attachment }): Promise<Uint8Array> {
  const pdf = new Pdf({ ...documentOptions(printable), subset: attachment && 'PDF/A-3b' });
  await drawDocument(pdf, printable);
  if (attachment) attach(pdf, attachment);
  pdf.end();
  return buffer(pdf);
}

function documentOptions(printable: Paper): PDFKit.PDFDocumentOptions {
  return {
    autoFirstPage: false,
    displayTitle: true,
    lang: printable.language,
    pdfVersion: '1.7',
    info: { Title: documentTitle(printable), Author: printable.seller.name, Creator: 'Quittance' },
  };
}

async function drawDocument(pdf: Pdf, printable: Paper): Promise<void> {
  const { paperSize, accentColor } = printable.style;
  const type = await Typesetter.create(pdf, textToSet(printable));
  const page = pageOf(paperSize);
  const footer = new Footer(type, page, printable);
  const sheet = new Sheet(pdf, type, { ...page, bottom: page.bottom - footer.extraHeight }, paletteOf(accentColor));

  drawLetterhead(sheet, printable);
  drawBuyerAndFacts(sheet, printable);
  if (printable.kind === 'receipt') {
    drawAcknowledgement(sheet, printable);
  } else {
    drawLineTable(sheet, printable);
    drawTotals(sheet, printable);
    drawNotes(sheet, printable);
  }
  sheet.paint(
    () => drawBackground(sheet, printable),
    (pageNumber, pageCount) => footer.draw(pageNumber, pageCount),
  );
}

/** Fonts are loaded for these characters only. */
function textToSet(printable: Paper): string {
  const locale = localeOf(printable.language);
  const parties = [printable.seller, printable.buyer].map((party) => partyDetails(party, locale));
  return textOf([printable, parties, markOf(printable), locale.characters()]);
}

function drawBackground({ pdf, type, page, palette }: Sheet, printable: Paper): void {
  pdf.rect(0, 0, page.width, BAND_HEIGHT).fill(palette.accent);
  const mark = markOf(printable);
  if (mark === null) return;
  pdf
    .save()
    .translate(page.width / 2, page.height / 2)
    .rotate(-40);
  type.drawOutline(type.fit(mark, STYLES.watermark, WIDEST_WATERMARK));
  pdf.restore();
}

import { type Logo, printedSize } from '../logo';
import { encodeQr } from '../qr-code';
import type { Picture, Sheet } from './sheet';
import type { TextLine } from './typesetter';

/** 30 mm, so that even the largest code has modules of 0.4 mm. */
const CODE_SIZE = 85;

export function logoPicture(pdf: PDFKit.PDFDocument, logo: Logo): Picture {
  const size = printedSize(logo);
  return { ...size, draw: (left, top) => pdf.image(Buffer.from(logo.content), left, top, size) };
}

/** Underlined text that leads to the address. */
export function link({ pdf, type }: Sheet, line: TextLine, url: string): Picture {
  const { width, height, style } = line;
  return {
    width,
    height,
    draw(left, top) {
      type.draw(line, left, top);
      pdf.rect(left, top + height - 1, width, 0.5).fill(style.color);
      pdf.link(left, top, width, height, url);
    },
  };
}

/** The caller leaves room around it. */
export function qrCode(pdf: PDFKit.PDFDocument, text: string): Picture {
  const { size, runs } = encodeQr(text);
  return {
    width: CODE_SIZE,
    height: CODE_SIZE,
    draw(left, top) {
      pdf
        .save()
        .translate(left, top)
        .scale(CODE_SIZE / size);
      // One path, so that no seam shows between its rectangles.
      for (const { x, y, length } of runs) pdf.rect(x, y, length, 1);
      pdf.fill('#000000').restore();
    },
  };
}

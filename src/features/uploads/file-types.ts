import { BadInputError } from '../../platform/values/errors';
import { startsAsPngOrJpeg } from '../../platform/values/image-signatures';
import { prepareImage } from './images';
import { markedEncoding } from './text';

export type StoredFile =
  StoredImage | { mediaType: 'text/plain' | 'application/zip'; content: Buffer; width?: null; height?: null };

export interface StoredImage {
  mediaType: 'image/png' | 'image/jpeg';
  content: Buffer;
  width: number;
  height: number;
}

export type MediaType = StoredFile['mediaType'];

export class UnsupportedFileError extends BadInputError {}

const ZIP = /^504b(0304|0506)/;
const DRAWING_OR_PAGE = /^%PDF-|^%!PS|^[^<,;]{0,8}(<[?!][^>]*>\s*)*<(svg|html)[\s>]/i;
const START_BYTES = 4_096;

/** What to store for these bytes. They decide the type, since a Content-Type is only the caller's word. */
export async function prepareFile(bytes: Buffer): Promise<StoredFile> {
  if (startsAsPngOrJpeg(bytes)) return prepareImage(bytes);
  if (ZIP.test(bytes.toString('hex', 0, 4))) return { mediaType: 'application/zip', content: bytes };
  if (isText(bytes)) return { mediaType: 'text/plain', content: bytes };
  throw new UnsupportedFileError(
    'This is not a PNG or JPEG image, a text file or a ZIP. Save a workbook as CSV, text as UTF-8, and a logo such as an SVG as PNG.',
  );
}

export function isText(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, START_BYTES);
  // Of all encodings, only UTF-16 puts zero bytes in text.
  return start.includes('\0') ? markedEncoding(bytes) !== undefined : !DRAWING_OR_PAGE.test(start);
}

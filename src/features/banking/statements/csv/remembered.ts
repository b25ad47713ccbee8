import { isAscii, isUtf8 } from 'node:buffer';
import type { RememberedLayout } from '../../../spreadsheets/layout';
import { EncodingError, markedEncoding } from '../../../uploads/text';

/** What a bank account keeps of how its last CSV file was read. */
export interface CsvLayout extends RememberedLayout {
  /** The one that the user chose last. */
  encoding?: string | null;
}

/** Most encodings would read a file in UTF-8 without an error, and garble its accents. So the user chooses again. */
export function rememberedEncoding(bytes: Buffer, layout: CsvLayout | null | undefined): string | undefined {
  const encoding = layout?.encoding;
  if (!encoding || /^utf-?8$/i.test(encoding) || markedEncoding(bytes)) return undefined;
  if (isAscii(bytes) || !isUtf8(bytes)) return encoding;
  throw new EncodingError(
    `This account's files were in ${encoding}, but this one looks like UTF-8. Choose its encoding.`,
  );
}

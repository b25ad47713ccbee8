import { isUtf8 } from 'node:buffer';
import { decode, encodingExists } from 'iconv-lite';
import { BadInputError } from '../../platform/values/errors';

/** Choosing another encoding may help. */
export class EncodingError extends BadInputError {}

const BYTE_ORDER_MARKS = { 'UTF-8': 'efbbbf', 'UTF-16LE': 'fffe', 'UTF-16BE': 'feff' };
const UNDECODED = '\ufffd';

/** The encoding that a file declares by its first bytes. */
export function markedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 3);
  return Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => start.startsWith(mark))?.[0];
}

/** `named` is what the user chose, or the file's header says. A byte order mark outranks it, as it does in XML and HTML. */
export function decodeText(bytes: Buffer, named?: string | null): string {
  const encoding = markedEncoding(bytes) ?? named ?? 'UTF-8';
  const unknown = `The encoding "${encoding}" is unknown. Choose one such as UTF-8 or windows-1252.`;
  if (!encodingExists(encoding)) throw new EncodingError(unknown);

  const text = decode(bytes, encoding);
  const failedAt = text.indexOf(UNDECODED);
  // A bank may have written that character itself, in a sound file.
  if (failedAt === -1 || (/^utf-?8$/i.test(encoding) && isUtf8(bytes))) return text;
  throw new EncodingError(
    `Line ${lineAt(text, failedAt)} is not ${encoding} text. Choose the encoding that the file was saved in, such as windows-1252.`,
  );
}

function lineAt(text: string, index: number): number {
  const breaks = text.slice(0, index).matchAll(/\r\n?|\n/g);
  let line = 1;
  while (!breaks.next().done) line++;
  return line;
}

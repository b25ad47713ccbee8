// A file's format, and the encoding that it declares, are told from how it starts.
import { decodeText } from '../../uploads/text';
import { readCamt } from './camt/read-camt';
import { readCsv } from './csv/read-csv';
import { isMt940, readMt940 } from './mt940/read-mt940';
import { isOfx, ofxEncoding, readOfx } from './ofx/read-ofx';
import type { Reading } from './reading';

const START_LENGTH = 4_096;
const XML = /^\s*<[?!a-z]/i;
/** A declaration that can be read byte by byte is not in UTF-16, whatever it says. */
const XML_ENCODING = /^\s*<\?xml[^>]{0,40}\sencoding\s*=\s*["'](?!UTF-16)([\w-]{1,40})["']/i;

export function readFile(bytes: Buffer, reading: Reading): Promise<void> {
  const header = bytes.toString('latin1', 0, START_LENGTH);
  const declared = XML_ENCODING.exec(header)?.[1] ?? (isOfx(header) ? ofxEncoding(header) : undefined);
  const text = decodeText(bytes, reading.choices.encoding ?? declared);

  const start = text.slice(0, START_LENGTH);
  if (isOfx(start)) return readOfx(text, reading);
  if (XML.test(start)) return readCamt(text, reading);
  if (isMt940(start)) return readMt940(text, reading);
  return readCsv(text, reading);
}

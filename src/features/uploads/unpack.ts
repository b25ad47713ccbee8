import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { BadInputError } from '../../platform/values/errors';
import { MAX_UPLOAD_MIB, MIB } from '../../platform/values/sizes';
import { isText, type StoredFile } from './file-types';

const MAX_ZIPPED_FILES = 2_000;

export interface TextFile {
  /** Its path in the ZIP, for messages. Absent if the upload is the file itself. */
  name?: string;
  bytes: Buffer;
}

/** Folders, and what macOS and Windows add to them. */
const NOT_CONTENT = /\/$|^__MACOSX\/|(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;
/** Excel and OpenDocument workbooks are ZIPs with one of these. */
const WORKBOOK_PARTS = new Set(['[Content_Types].xml', 'mimetype']);

/** The text files that an upload holds: a ZIP's, by name, or else itself. It throws a `BadInputError` if there are none. */
export async function filesIn({ mediaType, content }: StoredFile): Promise<TextFile[]> {
  if (mediaType === 'text/plain') return [{ bytes: content }];
  if (mediaType !== 'application/zip') throw new BadInputError('This file is an image. Choose a text file or a ZIP.');
  try {
    return await unzip(await fromBufferPromise(content));
  } catch (cause) {
    if (cause instanceof BadInputError) throw cause;
    throw new BadInputError('The ZIP is damaged or incomplete. Download it again, or unpack it yourself.', { cause });
  }
}

async function unzip(zip: ZipFile): Promise<TextFile[]> {
  const files: TextFile[] = [];
  for (const entry of await listEntries(zip)) {
    // The stream fails as soon as it outgrows the size that was listed.
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(bytes) !== entry.crc32) throw new Error(`${entry.fileName} has another checksum.`);
    if (!isText(bytes)) throw new BadInputError(`"${entry.fileName}" in the ZIP is not a text file. Take it out.`);
    files.push({ name: entry.fileName, bytes });
  }
  return files;
}

/** Applies the limits before anything is unpacked. */
async function listEntries(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > MAX_ZIPPED_FILES) throw new BadInputError(`A ZIP may hold ${MAX_ZIPPED_FILES} files.`);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) {
    if (WORKBOOK_PARTS.has(entry.fileName)) throw new BadInputError('This is a workbook. Save its sheet as CSV.');
    if (entry.isEncrypted()) throw new BadInputError('The ZIP has a password. Unpack it yourself.');
    if (!NOT_CONTENT.test(entry.fileName)) entries.push(entry);
  }
  if (entries.length === 0) throw new BadInputError('The ZIP holds no file.');
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_UPLOAD_MIB * MIB) {
    throw new BadInputError(`A ZIP may hold ${MAX_UPLOAD_MIB} MiB once it is unpacked. Split it.`);
  }
  return entries.sort((one, other) => one.fileName.localeCompare(other.fileName, 'en', { numeric: true }));
}

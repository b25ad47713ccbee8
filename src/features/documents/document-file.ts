import type { Paper } from './printable';
import type { Printed } from './printer';
import { pdfFileName } from './titles';

export const PDF_MEDIA_TYPE = 'application/pdf';

/** A PDF or an e-invoice, ready to be downloaded, attached or archived. */
export interface DocumentFile {
  fileName: string;
  mediaType: string;
  content: Buffer;
}

export function pdfFile({ printable, pdf }: Printed<Paper>): DocumentFile {
  return { fileName: pdfFileName(printable), mediaType: PDF_MEDIA_TYPE, content: pdf };
}

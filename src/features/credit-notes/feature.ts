import { IS_THEIRS, theirIdsIn } from '../../platform/access/visibility';
import type { Feature } from '../../platform/features';
import * as creditNoteApi from './api/credit-note.resolver';
import * as previewApi from './api/preview.resolver';
import { CreditNote } from './credit-note.entity';
import { CREDIT_NOTES_CSV } from './export-credit-notes';
import { personalData } from './personal-data';
import { verify } from './verify-rules';

export const creditNotes: Feature = {
  entities: [CreditNote],
  resolvers: [creditNoteApi, previewApi],
  eventTypes: ['credit_note.issued'],
  verify,
  exports: [CREDIT_NOTES_CSV],
  visibility: {
    records: [{ entity: CreditNote, role: 'READER' }],
    customerRows: [{ entity: CreditNote, where: IS_THEIRS }],
    customerFields: {
      Query: 'creditNote creditNotes',
      CreditNote:
        'id number invoice issuedOn reason lines subtotal platformFee tax taxes total grossSubtotal grossPlatformFee convertedTax',
      CreditNoteLine: 'invoiceLine net gross',
      Invoice: 'creditNotes',
      InvoiceLine: 'netCredited grossCredited',
    },
    customerEvents: { types: ['credit_note.issued'], subjects: theirIdsIn('credit_notes') },
  },
  personalData,
};

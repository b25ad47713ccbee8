import { Arg, ObjectType, Resolver } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { dropIdleNulls } from '../../../platform/graphql/validation';
import { found } from '../../../platform/values/refusal';
import { DocumentTotals, taxesOf } from '../../invoices/api/invoice.types';
import { grossTotals } from '../../invoices/gross-pricing';
import { InvoiceLine } from '../../invoices/invoice-line.entity';
import { Invoice } from '../../invoices/invoice.entity';
import { CreditNote } from '../credit-note.entity';
import { priceCredit } from '../credit-pricing';
import { checkRequestedLines } from '../line-credits';
import { CreditNotePricingInput } from './credit-note.types';

@ObjectType({ description: 'What a credit note would come to.', implements: DocumentTotals })
class CreditNotePreview extends DocumentTotals {}

@Resolver()
export class CreditNotePreviewResolver {
  @QueryFor('READER', () => CreditNotePreview, 'Prices a credit note as `issueCreditNote` would, and stores nothing.')
  async previewCreditNote(
    @Arg('input', () => CreditNotePricingInput, { description: 'What to credit.' }) input: CreditNotePricingInput,
    @Reads() reader: Reader,
  ): Promise<Readonly<CreditNotePreview>> {
    dropIdleNulls(input);
    checkRequestedLines(input);
    const invoice = found(await reader.find(Invoice, input.invoiceId), 'invoice', ['invoiceId']);
    const [lines, earlierNotes] = await Promise.all([
      reader.findAll(InvoiceLine, 'invoiceId', invoice.id),
      reader.findAll(CreditNote, 'invoiceId', invoice.id),
    ]);
    const priced = { ...priceCredit(invoice, lines, earlierNotes, input), currency: invoice.currency };
    const gross = invoice.pricesIncludeTax ? grossTotals(priced.total, priced.lines) : undefined;
    return { ...priced, taxes: taxesOf(priced), grossSubtotal: gross?.subtotal, grossPlatformFee: gross?.platformFee };
  }
}

import { maxLength } from 'class-validator';
import { Arg, Ctx, Resolver, Root } from 'type-graphql';
import type { Transaction } from '../../../platform/database/transaction';
import type { Context } from '../../../platform/graphql/context';
import { jsonLength } from '../../../platform/graphql/limits/metering';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { MAX_TEXT_LENGTH } from '../../../platform/graphql/rules';
import { BadInputError } from '../../../platform/values/errors';
import { CreditNoteType } from '../../credit-notes/api/credit-note.types';
import type { CreditNote } from '../../credit-notes/credit-note.entity';
import { Customer } from '../../customers/customer.entity';
import { InvoiceType } from '../../invoices/api/invoice.types';
import { InvoiceLine } from '../../invoices/invoice-line.entity';
import type { Invoice } from '../../invoices/invoice.entity';
import type { DocumentStyle } from '../document-style.entity';
import { findStyle } from '../find-style';
import { hasOriginal } from '../original';
import { textOf } from '../printable';
import { printer } from '../printer';
import { SAMPLE_ID } from '../sample';
import { printableInvoice } from '../to-printable';
import { LINK, linkTo } from './link-to';
import { DocumentStyleType } from './style.types';

@Resolver(() => InvoiceType)
export class InvoicePdfResolver {
  @Relation(() => String, `The PDF with what is due now. ${LINK}`)
  pdfUrl(@Root() invoice: Invoice, @Ctx() context: Context): Promise<string> {
    return linkTo(invoice.id, context);
  }

  @NullableRelation(
    () => String,
    `The document as it was issued. Its bytes never change. Null for a draft or an import. ${LINK}`,
  )
  async originalPdfUrl(@Root() invoice: Invoice, @Ctx() context: Context): Promise<string | null> {
    return hasOriginal(invoice) ? linkTo(invoice.id, context, { isOriginal: true }) : null;
  }

  @Relation(
    () => [String],
    "The characters that no font has, which the PDF shows as \ufffd. Ask before sending: it covers the lines, the memo, both parties' details, the payment instructions and the footer.",
  )
  @Costly()
  async unprintableCharacters(@Root() invoice: Invoice, @Reads() reader: Reader): Promise<string[]> {
    const [tenant, customer, lines, style] = await Promise.all([
      reader.tenant(),
      reader.get(Customer, invoice.customerId),
      reader.findAll(InvoiceLine, 'invoiceId', invoice.id),
      reader.load(stylesOf, invoice.id),
    ]);
    // Aliases share the lines, but each makes a text of its own.
    reader.allowance.charge(jsonLength(lines, Infinity));
    const text = textOf([
      invoice.number ?? tenant.invoicePrefix,
      printableInvoice({ invoice, tenant, customer, lines }),
      style?.footer,
    ]);
    return reader.load(unprintableIn, text);
  }
}

@Resolver(() => CreditNoteType)
export class CreditNotePdfResolver {
  @QueryFor(
    'READER',
    () => [String],
    "The characters that no font has. Ask it of a credit note's reason before you issue the note.",
  )
  unprintableCharacters(
    @Arg('text', () => String, { description: 'What a PDF is to print.' }) text: string,
    @Reads() reader: Reader,
  ): Promise<string[]> {
    if (!maxLength(text, MAX_TEXT_LENGTH))
      throw new BadInputError(`text must have at most ${MAX_TEXT_LENGTH} characters.`);
    return reader.load(unprintableIn, text);
  }

  @Relation(() => String, `The PDF. Its bytes never change. ${LINK}`)
  pdfUrl(@Root() note: CreditNote, @Ctx() context: Context): Promise<string> {
    return linkTo(note.id, context);
  }
}

@Resolver(() => DocumentStyleType)
export class SamplePdfResolver {
  @Relation(() => String, `A sample invoice in this style. Add \`&language=de\` for another language. ${LINK}`)
  samplePdfUrl(@Ctx() context: Context): Promise<string> {
    return linkTo(SAMPLE_ID, context);
  }
}

function stylesOf(transaction: Transaction, ids: readonly string[]): Promise<(DocumentStyle | undefined)[]> {
  return Promise.all(ids.map((id) => findStyle(transaction, id)));
}

function unprintableIn(_: Transaction, texts: readonly string[]): Promise<string[][]> {
  return printer.findUnprintable(texts);
}

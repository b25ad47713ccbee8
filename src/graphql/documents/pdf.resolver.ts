import { Ctx, Resolver, Root } from 'type-graphql';
import type { Transaction } from '../../database/transaction';
import { readLinkSecret, signedLink } from '../../documents/links';
import type { CreditNote } from '../../invoices/credit-note.entity';
import type { Invoice } from '../../invoices/invoice.entity';
import { present } from '../../values/collections';
import type { Context } from '../context';
import { Relation } from '../fields';
import { CreditNoteType } from '../invoices/credit-note.types';
import { InvoiceType } from '../invoices/invoice.types';

const PDF_URL = { description: 'A signed link that opens the PDF without an API key, for an hour.' };

@Resolver(() => InvoiceType)
export class InvoicePdfResolver {
  @Relation(() => String, PDF_URL)
  pdfUrl(@Root() invoice: Invoice, @Ctx() context: Context): Promise<string> {
    return linkTo(invoice, context);
  }
}

@Resolver(() => CreditNoteType)
export class CreditNotePdfResolver {
  @Relation(() => String, PDF_URL)
  pdfUrl(@Root() note: CreditNote, @Ctx() context: Context): Promise<string> {
    return linkTo(note, context);
  }
}

async function linkTo(document: Invoice | CreditNote, { reader, services }: Context): Promise<string> {
  return signedLink(services.publicUrl, await reader.load(linkSecrets, document.tenantId), document, services.clock());
}

async function linkSecrets(transaction: Transaction): Promise<Buffer[]> {
  return [present(await readLinkSecret(transaction))];
}

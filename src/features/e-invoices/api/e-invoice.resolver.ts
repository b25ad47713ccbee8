import { Arg, Ctx, Resolver, Root } from 'type-graphql';
import type { Transaction } from '../../../platform/database/transaction';
import type { Context } from '../../../platform/graphql/context';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { type ArgumentDecorator, Costly, NullableRelation, Reads, Relation } from '../../../platform/graphql/resolvers';
import { groupBy } from '../../../platform/values/collections';
import { CreditNoteType } from '../../credit-notes/api/credit-note.types';
import type { CreditNote } from '../../credit-notes/credit-note.entity';
import { EInvoiceFormatEnum } from '../../customers/api/customer.types';
import { Customer } from '../../customers/customer.entity';
import type { EInvoiceFormat } from '../../customers/e-invoice-format';
import { LINK, linkTo } from '../../documents/api/link-to';
import { InvoiceType } from '../../invoices/api/invoice.types';
import { Invoice } from '../../invoices/invoice.entity';
import { assess, type Assessment, draftProblems } from '../assess';
import { completeEInvoice } from '../complete-e-invoice';
import { EInvoiceCompletion } from '../completion.entity';
import { readXml } from '../files';
import { CompleteEInvoicePayload, EInvoiceType } from './e-invoice.types';
import { endingOf } from './e-invoice-routes';

function FormatArg(): ArgumentDecorator {
  return Arg('format', () => EInvoiceFormatEnum, { description: 'The format to check and to write.' });
}

@Resolver(() => InvoiceType)
export class InvoiceEInvoiceResolver {
  @Relation(() => EInvoiceType, 'The invoice as an e-invoice. On a draft, only the `problems` if it were sent now.')
  @Costly()
  async eInvoice(
    @Root() invoice: Invoice,
    @FormatArg() format: EInvoiceFormat,
    @Reads() reader: Reader,
  ): Promise<Assessment> {
    if (invoice.number !== null) return eInvoiceOf(invoice, invoice, format, reader);
    const [tenant, customer] = await Promise.all([reader.tenant(), reader.get(Customer, invoice.customerId)]);
    return { problems: draftProblems(invoice, tenant, customer, format), isCompletable: false };
  }
}

@Resolver(() => CreditNoteType)
export class CreditNoteEInvoiceResolver {
  @Relation(() => EInvoiceType, "The credit note as an e-invoice, with its invoice's parties and references.")
  @Costly()
  async eInvoice(
    @Root() note: CreditNote,
    @FormatArg() format: EInvoiceFormat,
    @Reads() reader: Reader,
  ): Promise<Assessment> {
    return eInvoiceOf(note, await reader.get(Invoice, note.invoiceId), format, reader);
  }
}

@Resolver(() => EInvoiceType)
export class EInvoiceResolver {
  @NullableRelation(() => String, 'The XML; for Factur-X, that inside the PDF. Null on a draft, and with `problems`.')
  async xml(@Root() { ready }: Assessment, @Reads() reader: Reader): Promise<string | null> {
    if (!ready) return null;
    const { allowance } = reader;
    const transaction = await reader.transaction();
    return allowance.inTurn(async () => {
      const xml = await readXml(transaction, ready);
      allowance.charge(xml.length);
      return xml;
    });
  }

  @NullableRelation(
    () => String,
    `The file: XML, or for Factur-X a PDF/A-3 that holds it. Its bytes never change. Null when \`xml\` is. ${LINK}`,
  )
  async url(@Root() { ready }: Assessment, @Ctx() context: Context): Promise<string | null> {
    return ready ? linkTo(ready.documentId, context, { ending: endingOf(ready.format) }) : null;
  }
}

export const mutations = mutationsFor('WRITER', CompleteEInvoicePayload, [
  [
    completeEInvoice,
    "For a document that was issued without what a format needs: takes what is missing or invalid from the tenant's and the customer's present details, and freezes it for that format. The invoice itself does not change.",
  ],
]);

async function eInvoiceOf(
  document: Invoice | CreditNote,
  invoice: Invoice,
  format: EInvoiceFormat,
  reader: Reader,
): Promise<Assessment> {
  return assess({ document, invoice, completions: await reader.load(completionsOf, invoice.id) }, format);
}

async function completionsOf(transaction: Transaction, ids: readonly string[]): Promise<EInvoiceCompletion[][]> {
  const groups = groupBy(await transaction.findAll(EInvoiceCompletion, 'invoiceId', ids), ({ invoiceId }) => invoiceId);
  return ids.map((id) => groups.get(id) ?? []);
}

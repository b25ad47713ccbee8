import { Args, FieldResolver, Resolver, Root } from 'type-graphql';
import { newestFirst, type Order, type Page } from '../../../platform/database/paging';
import type { Transaction } from '../../../platform/database/transaction';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { OrderArg } from '../../../platform/graphql/list-arguments';
import { MoneyType } from '../../../platform/graphql/money';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { IdArg, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { groupBy, indexBy, present } from '../../../platform/values/collections';
import { type Money, money } from '../../../platform/values/money';
import { convertedTaxOf, ConvertedTaxType } from '../../invoices/api/converted-tax.types';
import {
  GROSS_FEE,
  GROSS_SUBTOTAL,
  InvoiceLineType,
  InvoiceTaxType,
  InvoiceType,
  taxesOf,
} from '../../invoices/api/invoice.types';
import { grossTotals } from '../../invoices/gross-pricing';
import { InvoiceLine } from '../../invoices/invoice-line.entity';
import { Invoice } from '../../invoices/invoice.entity';
import { creditNoteListing, type CreditNoteSortKey, selectCreditNotes } from '../credit-note-list';
import { CreditNote } from '../credit-note.entity';
import { lacksTaxRate } from '../credit-pricing';
import { issueCreditNote } from '../issue-credit-note';
import { creditedByLine } from '../line-credits';
import { CreditNoteFilter, CreditNoteOrder } from './credit-note-list.inputs';
import { CreditNoteConnection, CreditNoteLineType, CreditNotePayload, CreditNoteType } from './credit-note.types';

@Resolver(() => CreditNoteType)
export class CreditNoteResolver {
  @QueryFor('READER', () => CreditNoteType, 'One credit note, or null if there is none.', { nullable: true })
  creditNote(@IdArg() id: string, @Reads() reader: Reader): Promise<CreditNote | undefined> {
    return reader.find(CreditNote, id);
  }

  @QueryFor('READER', () => CreditNoteConnection, 'Credit notes.')
  creditNotes(
    @Args(() => CreditNoteFilter) filter: CreditNoteFilter,
    @OrderArg(CreditNoteOrder) order: Order<CreditNoteSortKey> | null,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<CreditNote>> {
    return reader.page(creditNoteListing(order), args, selectCreditNotes(reader, filter));
  }

  @Relation(() => InvoiceType, 'The invoice that it corrects.')
  invoice(@Root() { invoiceId }: CreditNote, @Reads() reader: Reader): Promise<Invoice> {
    return reader.get(Invoice, invoiceId);
  }

  @Relation(() => [CreditNoteLineType], 'What is credited.')
  async lines(
    @Root() { invoiceId, lines, currency }: CreditNote,
    @Reads() reader: Reader,
  ): Promise<Readonly<CreditNoteLineType>[]> {
    const invoiceLines = indexBy(await reader.findAll(InvoiceLine, 'invoiceId', invoiceId), (line) => line.id);
    return lines.map(({ invoiceLineId, net, gross }) => ({
      invoiceLine: present(invoiceLines.get(invoiceLineId)),
      net,
      gross,
      currency,
    }));
  }

  @FieldResolver(() => [InvoiceTaxType], { description: 'Tax given back by category and rate, lowest rate first.' })
  taxes(@Root() note: CreditNote): object[] {
    return taxesOf(note);
  }

  @FieldResolver(() => ConvertedTaxType, {
    nullable: true,
    description: "The tax given back in the tenant's currency, at its invoice's rate. Null if the invoice's is.",
  })
  convertedTax(@Root() { convertedTax }: CreditNote): object | null {
    return convertedTaxOf(convertedTax);
  }

  @FieldResolver(() => MoneyType, { nullable: true, description: GROSS_SUBTOTAL })
  grossSubtotal(@Root() note: CreditNote): Money | undefined {
    return grossFigure('subtotal', note);
  }

  @FieldResolver(() => MoneyType, { nullable: true, description: GROSS_FEE })
  grossPlatformFee(@Root() note: CreditNote): Money | undefined {
    return grossFigure('platformFee', note);
  }
}

function grossFigure(name: 'subtotal' | 'platformFee', { lines, total, currency }: CreditNote): Money | undefined {
  return lines[0]?.gross === undefined ? undefined : money(grossTotals(total, lines)[name], currency);
}

@Resolver(() => InvoiceType)
export class InvoiceCreditNotesResolver {
  @FieldResolver(() => Boolean, {
    description: 'True if it was imported without a tax rate, so that a credit note must give one.',
  })
  lacksTaxRate(@Root() invoice: Invoice): boolean {
    return lacksTaxRate(invoice);
  }

  @Relation(() => CreditNoteConnection, 'Its credit notes, newest first.')
  creditNotes(@Root() { id }: Invoice, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<CreditNote>> {
    return reader.pageUnder(id, newestFirst(CreditNote), args, 'item.invoiceId = parent.id');
  }
}

@Resolver(() => InvoiceLineType)
export class InvoiceLineCreditResolver {
  @Relation(() => MoneyType, 'The part of `net` that credit notes have taken back.')
  async netCredited(@Root() { id, invoiceId, currency }: InvoiceLine, @Reads() reader: Reader): Promise<Money> {
    return money((await reader.load(creditedLines, invoiceId)).nets.get(id) ?? 0n, currency);
  }

  @NullableRelation(() => MoneyType, 'The part of `gross` that credit notes have taken back. Null where that is.')
  async grossCredited(@Root() line: InvoiceLine, @Reads() reader: Reader): Promise<Money | undefined> {
    if (line.gross === null) return undefined;
    return money((await reader.load(creditedLines, line.invoiceId)).prices.get(line.id) ?? 0n, line.currency);
  }
}

type Credited = Record<'nets' | 'prices', Map<string, bigint>>;

async function creditedLines(transaction: Transaction, invoiceIds: readonly string[]): Promise<Credited[]> {
  const notes = groupBy(await transaction.findAll(CreditNote, 'invoiceId', invoiceIds), (note) => note.invoiceId);
  return invoiceIds.map((id) => {
    const lines = notes.get(id)?.flatMap((note) => note.lines) ?? [];
    return { nets: creditedByLine(lines, 'net'), prices: creditedByLine(lines, 'price') };
  });
}

export const creditNoteMutations = mutationsFor('WRITER', CreditNotePayload, [
  [
    issueCreditNote,
    "Lowers the amount due first, then any write-off, and then frees payments into the customer's credit.",
  ],
]);

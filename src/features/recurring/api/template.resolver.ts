import { FieldResolver, Resolver, Root } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { Reads, Relation } from '../../../platform/graphql/resolvers';
import { present } from '../../../platform/values/collections';
import { InvoiceLineType, InvoicePreview } from '../../invoices/api/invoice.types';
import { previewOf } from '../../invoices/api/preview';
import { priceLines } from '../../invoices/price-lines';
import type { InvoiceTemplate } from '../invoice-template.entity';
import { InvoiceTemplateType } from './template.types';

const TITLE = /\S.{0,79}/u;

@Resolver(() => InvoiceTemplateType)
export class InvoiceTemplateResolver {
  @FieldResolver(() => String, { description: "The start of its first line's description, to tell it by in a list." })
  title(@Root() { lines: [first] }: InvoiceTemplate): string {
    return present(TITLE.exec(present(first).description))[0].trim();
  }

  @Relation(() => [InvoiceLineType], 'What is billed, in order. The lines of each invoice get ids of their own.')
  async lines(@Root() template: InvoiceTemplate, @Reads() reader: Reader): Promise<object[]> {
    const { lines } = priceLines(await reader.tenant(), undefined, template);
    return lines.map((line) => ({ ...line, id: `${template.id}.${line.position}` }));
  }

  @Relation(() => InvoicePreview, 'How each invoice comes to its total.')
  async totals(@Root() template: InvoiceTemplate, @Reads() reader: Reader): Promise<Readonly<InvoicePreview>> {
    return previewOf(priceLines(await reader.tenant(), undefined, template));
  }
}

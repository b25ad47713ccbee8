import { Resolver, Root } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { Reads, Relation } from '../../../platform/graphql/resolvers';
import { InvoiceLineType, InvoicePreview } from '../../invoices/api/invoice.types';
import { previewOf } from '../../invoices/api/preview';
import { priceLines } from '../../invoices/price-lines';
import type { InvoiceTemplate } from '../invoice-template.entity';
import { InvoiceTemplateType } from './template.types';

@Resolver(() => InvoiceTemplateType)
export class InvoiceTemplateResolver {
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

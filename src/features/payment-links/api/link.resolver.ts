import { Ctx, Resolver, Root } from 'type-graphql';
import type { Context } from '../../../platform/graphql/context';
import { mutationsFor } from '../../../platform/graphql/mutation';
import { NullableRelation } from '../../../platform/graphql/resolvers';
import { InvoicePayload, InvoiceType } from '../../invoices/api/invoice.types';
import type { Invoice } from '../../invoices/invoice.entity';
import { linkSecrets, openLinkSecret } from '../../tenants/link-secret';
import { findLinks } from '../find-links';
import { replacePaymentPageUrl } from '../replace-link';
import { pageUrl, tokenOf } from '../token';

@Resolver(() => InvoiceType)
export class PaymentLinkResolver {
  @NullableRelation(
    () => String,
    "The customer's page for this invoice. It needs no key, and works until it is replaced. Null on a draft, and once the customer is erased.",
  )
  async paymentPageUrl(@Root() invoice: Invoice, @Ctx() { reader, services }: Context): Promise<string | undefined> {
    const { tenantId, id, number, customerId } = invoice;
    const [link, stored] = await Promise.all([
      reader.load(findLinks, { tenantId, id, number, customerId }),
      reader.load(linkSecrets, tenantId),
    ]);
    const secret = openLinkSecret(services.keyring, tenantId, stored);
    return link && secret && pageUrl(services.publicUrl, tokenOf(secret, link));
  }
}

export const linkMutations = mutationsFor('WRITER', InvoicePayload, [
  [
    replacePaymentPageUrl,
    'Gives an invoice a new `paymentPageUrl`. The old one stops working at once, also in emails and PDFs that have gone out.',
  ],
]);

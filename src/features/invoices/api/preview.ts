import { present } from '../../../platform/values/collections';
import { money } from '../../../platform/values/money';
import { grossTotals } from '../gross-pricing';
import type { Priced } from '../price-lines';
import { type InvoicePreview, taxesOf } from './invoice.types';

export function previewOf(priced: Priced): Readonly<InvoicePreview> {
  const { lines, currency } = priced;
  const gross = priced.pricesIncludeTax ? grossTotals(priced.total, lines) : undefined;
  return {
    ...priced,
    taxes: taxesOf(priced),
    lineNets: lines.map((line) => money(line.net, currency)),
    lineGrosses: gross && lines.map((line) => money(present(line.gross), currency)),
    grossSubtotal: gross?.subtotal,
    grossPlatformFee: gross?.platformFee,
  };
}

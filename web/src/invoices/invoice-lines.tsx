import type { ReactNode } from 'react';
import { readUnit, UNITS } from '../../../src/features/invoices/units';
import { Table } from '../ui/table';
import { formatDecimal, formatMoney, formatPercent, isZero } from '../values/money';
import { formatTax } from '../values/tax-categories';
import type { InvoiceContent, Line } from './invoice';

export function InvoiceLines({ invoice: { lines, currency } }: { invoice: InvoiceContent }): ReactNode {
  return (
    <Table
      label="Lines"
      rows={lines}
      columns={[
        { header: 'Description', kind: 'text', cell: (line) => <Description line={line} /> },
        { header: 'Qty', kind: 'number', cell: ({ quantity }) => formatDecimal(quantity) },
        { header: 'Unit', isHidden: lines.every(({ unit }) => !unit), cell: unitOf },
        {
          header: 'Unit price',
          kind: 'number',
          isMinor: true,
          cell: ({ unitPrice }) => formatMoney({ amount: unitPrice, currency }),
        },
        {
          header: 'Discount',
          kind: 'number',
          isHidden: lines.every((line) => !discountOf(line)),
          cell: discountOf,
        },
        { header: 'Tax', kind: 'number', isMinor: true, cell: (line) => formatTax(line.taxCategory, line.taxPercent) },
        { header: 'Amount', kind: 'number', cell: ({ net, gross }) => formatMoney(gross ?? net) },
      ]}
    />
  );
}

function Description({ line: { description, taxExemptionReason, accountCode } }: { line: Line }): ReactNode {
  return (
    <>
      {description}
      {taxExemptionReason && <div className="muted">{taxExemptionReason}</div>}
      {accountCode && <div className="muted">Account {accountCode}</div>}
    </>
  );
}

function unitOf({ unit }: Line): string | undefined {
  const code = readUnit(unit ?? '');
  return code && UNITS[code];
}

function discountOf({ discountPercent, discountAmount, net: { currency } }: Line): string {
  const fixed = { amount: discountAmount, currency };
  return [discountPercent !== '0' && formatPercent(discountPercent), !isZero(fixed) && formatMoney(fixed)]
    .filter(Boolean)
    .join(' + ');
}

import type { MigrationInterface, QueryRunner } from 'typeorm';
import { addColumns, dropColumns } from './shared/columns';

// What is null takes no room, so an invoice that uses none of these stays about as small as it was.
const COLUMNS = {
  invoices: {
    prices_include_tax: 'boolean NOT NULL DEFAULT false',
    payment_terms_days: 'integer',
    buyer_reference: 'text',
    purchase_order: 'text',
    service_period: 'jsonb',
    account_nets: 'jsonb',
  },
  invoice_lines: {
    gross: 'bigint',
    discount_amount: 'numeric',
    tax_category: 'identifier',
    tax_exemption_reason: 'text',
    unit: 'identifier',
    account_code: 'identifier',
  },
};

export class TaxAndTerms1798000000025 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await addColumns(runner, COLUMNS);
  }

  async down(runner: QueryRunner): Promise<void> {
    await dropColumns(runner, COLUMNS);
  }
}

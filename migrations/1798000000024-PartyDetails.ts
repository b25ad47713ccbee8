import type { MigrationInterface, QueryRunner } from 'typeorm';
import { addColumns, dropColumns } from './shared/columns';

const OF_BOTH = {
  postal_address: 'jsonb',
  vat_id: 'text',
  registration_id: 'text',
  electronic_address: 'text',
  language: 'text',
};

const COLUMNS = {
  tenants: {
    ...OF_BOTH,
    contact_name: 'text',
    phone: 'text',
    bank_details: 'jsonb',
    default_payment_terms_days: 'integer NOT NULL DEFAULT 30',
  },
  customers: {
    additional_emails: "jsonb NOT NULL DEFAULT '[]'",
    archived_at: 'timestamptz',
    ...OF_BOTH,
    currency: 'identifier',
    tax_category: 'identifier',
    payment_terms_days: 'integer',
    buyer_reference: 'text',
  },
};

export class PartyDetails1798000000024 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await addColumns(runner, COLUMNS);
    await runner.query('CREATE INDEX archived_customers ON customers (tenant_id, id) WHERE archived_at IS NOT NULL');
  }

  async down(runner: QueryRunner): Promise<void> {
    await dropColumns(runner, COLUMNS);
  }
}

import { create } from '../../platform/database/entity';
import type { Transaction } from '../../platform/database/transaction';
import { LogCursor } from '../../platform/jobs/log-cursor';
import { indexBy, present } from '../../platform/values/collections';
import { dayIn } from '../../platform/values/dates';
import { makeId, nextTick } from '../../platform/values/ids';
import { lastEventSequence } from '../../platform/writer/events';
import { Tenant } from '../../platform/writer/tenant.entity';
import type { Customer } from '../customers/customer.entity';
import { addressesOf } from '../customers/email-addresses';
import { EmailCursor } from './cursor.entity';
import { Email } from './email.entity';
import { type EmailRequest, newEmail } from './new-email';

export const CURSOR = new LogCursor(EmailCursor, 'eventSequence');

/** Each `invoice.sent` event asks for one email: to the address that the invoice was made out to, and the others. */
const REQUESTS = `
  SELECT event.subject_id AS "invoiceId", event.sequence AS "eventSequence", 'INVOICE' AS kind,
    event.occurred_at AS "requestedAt", (event.snapshot ->> 'skipEmail')::boolean AS "isSkipped", (
      SELECT (
        SELECT jsonb_build_object(
          'email', CASE WHEN erased_at IS NULL THEN invoice.buyer -> 'email' END, 'additionalEmails', additional_emails)
        FROM customers WHERE tenant_id = $1 AND id = invoice.customer_id
      )
      FROM invoices AS invoice WHERE tenant_id = $1 AND id = event.subject_id
    ) AS buyer
  FROM events AS event WHERE event.tenant_id = $1 AND event.type = 'invoice.sent'`;

type RequestRow = Omit<EmailRequest, 'addresses'> & { buyer: Pick<Customer, 'email' | 'additionalEmails'> };

async function readRequests(transaction: Transaction, where: string, values: unknown[]): Promise<EmailRequest[]> {
  const rows = await transaction.query<RequestRow>(`${REQUESTS} AND ${where}`, values);
  return rows.map(({ buyer, ...request }) => ({ ...request, addresses: addressesOf(buyer) }));
}

/** Reads on in the event log and records an email for each sent invoice. True if there is more to read. */
export async function queueSentInvoices(transaction: Transaction, hasSmtp: boolean): Promise<boolean> {
  const { tenantId } = transaction;
  const cursor = await CURSOR.lockOrCreate(transaction);
  const lastSequence = await lastEventSequence(transaction);
  const requests = await CURSOR.advance(transaction, cursor, lastSequence, (where, values) =>
    readRequests(transaction, where, values),
  );
  const { timeZone } = present(await transaction.find(Tenant, tenantId));
  const emails = requests.map((request) =>
    create(Email, {
      ...newEmail(request, hasSmtp),
      tenantId,
      requestedOn: dayIn(timeZone, request.requestedAt),
      id: makeId(Email.idPrefix, nextTick(0n, request.requestedAt)),
    }),
  );
  await transaction.insert(Email, emails);
  cursor.invoiceCount += BigInt(emails.length);
  await transaction.update(EmailCursor, [cursor], new Set(['invoiceCount'] as const));
  return cursor.eventSequence < lastSequence;
}

/** Each invoice's latest email or, while no worker has read its event yet, the request for its first. */
export async function readLatestEmails(
  transaction: Transaction,
  invoiceIds: readonly string[],
): Promise<(Pick<Email, 'status'> | EmailRequest | undefined)[]> {
  const values = [transaction.tenantId, invoiceIds];
  const [requests, emails] = await Promise.all([
    readRequests(transaction, 'event.subject_id = ANY ($2)', values),
    transaction.query<Pick<Email, 'invoiceId' | 'status'>>(
      `SELECT DISTINCT ON (invoice_id) invoice_id AS "invoiceId", status FROM emails
       WHERE tenant_id = $1 AND invoice_id = ANY ($2) AND kind <> 'CREDIT_NOTE'
       ORDER BY invoice_id, event_sequence DESC`,
      values,
    ),
  ]);
  const latest = indexBy([...requests, ...emails], ({ invoiceId }) => invoiceId);
  return invoiceIds.map((id) => latest.get(id));
}

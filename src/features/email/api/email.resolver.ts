import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Listing, Page } from '../../../platform/database/paging';
import type { Transaction } from '../../../platform/database/transaction';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import type { Context } from '../../../platform/graphql/context';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads, Relation } from '../../../platform/graphql/resolvers';
import type { Services } from '../../../platform/services';
import { CreditNoteType } from '../../credit-notes/api/credit-note.types';
import { CreditNote } from '../../credit-notes/credit-note.entity';
import { InvoicePayload, InvoiceType } from '../../invoices/api/invoice.types';
import { Invoice, isImported } from '../../invoices/invoice.entity';
import { ReminderChoice } from '../../invoices/reminder-choice.entity';
import { TenantType } from '../../tenants/api/tenant.types';
import { emailCreditNote } from '../email-credit-note';
import { emailInvoice } from '../email-invoice';
import { Email, type EmailStatus } from '../email.entity';
import { firstStatus } from '../new-email';
import { remindInvoice } from '../remind-invoice';
import { readLatestEmails } from '../sent-invoices';
import { setInvoiceReminders } from '../set-invoice-reminders';
import { anyoneHasSmtp } from '../smtp-presence';
import { EmailConnection, EmailPayload, EmailRecipientType, EmailStatusEnum, EmailType } from './email.types';

const LATEST_FIRST: Listing<Email> = { entity: Email, keys: ['eventSequence'], direction: 'DESC' };

/** As a batch, so that a list of invoices asks once. */
function loadHasSmtp(_transaction: Transaction, services: readonly Services[]): Promise<boolean[]> {
  return Promise.all(services.map(anyoneHasSmtp));
}

@Resolver(() => InvoiceType)
export class InvoiceEmailResolver {
  @NullableRelation(
    () => EmailStatusEnum,
    'What became of its latest email, apart from those with credit notes. Null if none was asked for, as on a draft. Staff only.',
  )
  async emailStatus(@Root() { id }: Invoice, @Ctx() { reader, services }: Context): Promise<EmailStatus | undefined> {
    const latest = await reader.load(readLatestEmails, id);
    return (
      latest && ('status' in latest ? latest.status : firstStatus(latest, await reader.load(loadHasSmtp, services)))
    );
  }

  @NullableRelation(
    () => EmailConnection,
    "Its emails and its credit notes', newest first. The one from `sendInvoice` is listed once a worker has seen it. Staff only.",
  )
  emails(@Root() { id }: Invoice, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Email>> {
    return reader.pageUnder(id, LATEST_FIRST, args, 'item.invoiceId = parent.id');
  }

  @NullableRelation(
    () => Boolean,
    'Whether it takes part in overdue reminders. An imported invoice does only if it opted in. Staff only.',
  )
  async sendsReminders(@Root() invoice: Invoice, @Reads() reader: Reader): Promise<boolean> {
    const choice = await reader.load(loadChoices, invoice.id);
    return choice?.sendsReminders ?? !isImported(invoice);
  }
}

async function loadChoices(transaction: Transaction, ids: readonly string[]): Promise<(ReminderChoice | undefined)[]> {
  const choices = await transaction.findEach(ReminderChoice, 'invoiceId', ids);
  return ids.map((id) => choices.get(id));
}

@Resolver(() => CreditNoteType)
export class CreditNoteEmailResolver {
  @NullableRelation(() => EmailConnection, 'Its emails, newest first. Staff only.')
  emails(@Root() { id }: CreditNote, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Email>> {
    // By way of the invoice, as the index has it.
    const invoiceId = '(SELECT invoice_id FROM credit_notes WHERE tenant_id = :tenantId AND id = parent.id)';
    return reader.pageUnder(id, LATEST_FIRST, args, `item.invoiceId = ${invoiceId} AND item.creditNoteId = parent.id`);
  }
}

@Resolver(() => EmailType)
export class EmailResolver {
  @Relation(() => InvoiceType, 'The invoice that it is about.')
  invoice(@Root() { invoiceId }: Email, @Reads() reader: Reader): Promise<Invoice> {
    return reader.get(Invoice, invoiceId);
  }

  @NullableRelation(() => CreditNoteType, 'The credit note that it carries, if it is of that kind.')
  async creditNote(@Root() { creditNoteId }: Email, @Reads() reader: Reader): Promise<CreditNote | undefined> {
    return creditNoteId === null ? undefined : reader.get(CreditNote, creditNoteId);
  }

  @FieldResolver(() => String, { nullable: true, description: 'The first of `recipients`. Null if there is none.' })
  recipient(@Root() { recipients }: Email): string | undefined {
    return recipients[0]?.address;
  }

  @FieldResolver(() => [EmailRecipientType], {
    description: "Each address, with its own result. A waiting reminder follows the customer's.",
  })
  recipients(@Root() { recipients, status }: Email): Readonly<EmailRecipientType>[] {
    return recipients.map((recipient) => ({ status, ...recipient }));
  }
}

@Resolver(() => TenantType)
export class TenantEmailResolver {
  @NullableRelation(
    () => Boolean,
    'False while no server has SMTP settings, so that neither invoices nor reminders are emailed. Staff only.',
  )
  canSendEmail(@Ctx() { reader, services }: Context): Promise<boolean> {
    return reader.load(loadHasSmtp, services);
  }
}

const WITH_SMTP = { generate: async (services: Services) => ({ hasSmtp: await anyoneHasSmtp(services) }) };

export const emailMutations = mutationsFor('WRITER', EmailPayload, [
  [emailInvoice, 'Emails an invoice with its PDF: again, or for the first time after `skipEmail`.', WITH_SMTP],
  [emailCreditNote, 'Emails a credit note with its PDF. Issuing one sends nothing.', WITH_SMTP],
  [
    remindInvoice,
    'Emails a reminder of an overdue invoice now, at most once a day, with or without a schedule.',
    WITH_SMTP,
  ],
]);

export const reminderMutations = mutationsFor('WRITER', InvoicePayload, [
  [setInvoiceReminders, 'Turns overdue reminders on or off for one invoice. The steps are those of the tenant.'],
]);

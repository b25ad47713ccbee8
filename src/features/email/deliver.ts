import type { NodemailerError } from 'nodemailer';
import type { Services } from '../../platform/services';
import { addressesOf, isSameAddress } from '../customers/email-addresses';
import { findErasedAt } from '../documents/erased-at';
import { isZero, type Printable } from '../documents/printable';
import { makeAttachments } from './attachments';
import { EMAILS, type Outcome, recordProgress } from './attempts';
import type { Email, Recipient } from './email.entity';
import { composeMessage, senderOf } from './message';
import { type Failures, outcomeOf } from './outcome';
import { findCustomerToRemind } from './remindable';
import { type MailSettings, sendMail } from './transport';

/** Makes one attempt at a leased email, and records how it went. No transaction is open while the mail server works. */
export async function deliver(services: Services, mail: MailSettings, email: Email): Promise<void> {
  const { database, clock, logger } = services;
  const record = (outcome?: Outcome): Promise<void> =>
    database.run('background', email.tenantId, (transaction) => recordProgress(transaction, email, clock(), outcome));
  const context = { tenantId: email.tenantId, emailId: email.id, attempt: email.attemptCount };

  const renew = (): Promise<void> =>
    record().catch((err: unknown) => logger.warn({ ...context, err }, 'could not renew the lease on an email'));

  const conclude = (failures: Failures): Outcome => {
    for (const { code, message } of failures.error ? [failures.error] : (failures.refusals ?? [])) {
      logger.warn({ ...context, code, reason: message }, 'email not sent');
    }
    return outcomeOf(email, failures, mail, clock());
  };

  const result = await EMAILS.renewDuring(send(services, mail, email), renew).catch((thrown: unknown): Failures => {
    const error = thrown as NodemailerError;
    return { error, refusals: error.rejectedErrors };
  });
  const outcome = typeof result === 'string' ? { status: result } : conclude(result);
  await record(outcome);
  if (outcome.status === 'SENT') logger.info(context, 'email sent');
}

/** Gives whom the mail server refused, or why nothing is to be sent. */
async function send(
  services: Services,
  mail: MailSettings,
  email: Email,
): Promise<Failures | 'WITHDRAWN' | 'NO_ADDRESS'> {
  const { database } = services;
  const { kind, tenantId } = email;
  const erasedAt = await database.run('read', tenantId, (transaction) => findErasedAt(transaction, email.invoiceId));
  if (erasedAt) return 'WITHDRAWN';
  if (kind === 'REMINDER') {
    const customer = await database.run('read', tenantId, (transaction) => findCustomerToRemind(transaction, email));
    if (!customer) return 'WITHDRAWN';
    // The addresses may have changed while it waited. They are stored with the outcome.
    email.recipients = readdressed(email.recipients, addressesOf(customer));
    if (email.recipients.length === 0) return 'NO_ADDRESS';
  }
  const to = email.recipients.filter(({ status }) => !status).map(({ address }) => ({ name: '', address }));
  if (to.length === 0) return {};
  const attachments = await makeAttachments(services, email);
  if (isOutdated(email, attachments.printable)) return 'WITHDRAWN';

  // The header names every recipient, and the envelope only those who still wait.
  const envelope = { from: senderOf(mail.from), to };
  const { rejectedErrors } = await sendMail(mail, { ...composeMessage(email, attachments, mail.from), envelope });
  return { refusals: rejectedErrors };
}

/** Those who are done stay on record, and the present addresses take the place of those who wait. */
function readdressed(recipients: Recipient[], addresses: string[]): Recipient[] {
  const done = recipients.filter(({ status }) => status);
  const waiting = addresses.filter((address) => !done.some((other) => isSameAddress(address, other.address)));
  return [...done, ...waiting.map((address) => ({ address }))];
}

/** The invoice may have been cancelled or paid while the email waited. A credit note never changes. */
function isOutdated({ kind }: Email, document: Printable): boolean {
  if (document.kind === 'creditNote') return false;
  return document.balance === null || (kind === 'REMINDER' && isZero(document.balance.due));
}

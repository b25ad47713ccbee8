import { issueCreditNote } from '../../features/credit-notes/issue-credit-note';
import { createInvoice } from '../../features/invoices/create-invoice';
import { sendInvoice } from '../../features/invoices/send-invoice';
import { writeOffInvoice } from '../../features/invoices/write-offs';
import { postTransaction } from '../../features/ledger/post-transaction';
import { correctPayment } from '../../features/payments/correct-payment';
import { recordPayment } from '../../features/payments/record-payment';
import { refundPayment } from '../../features/payments/refund-payment';
import { inviteUser } from '../../features/people/invite-user';
import { asPrincipal } from '../../features/people/sessions/person';
import { activate, findUser } from '../../features/people/user-changes';
import { User } from '../../features/people/user.entity';
import { makeSecret } from '../../features/access/secrets';
import type { Role } from '../../platform/access/principal';
import type { Operation } from '../../platform/writer/operation';
import type { DemoWriter } from './demo-writer';

/** With no password, so that the demo is no way in. */
const join: Operation<{ userId: string; name: string }, { user: User }> = {
  name: 'joinDemo',
  returns: { user: User },

  async decide(books, { userId, name }) {
    const user = await findUser(books, userId);
    await activate(books, user, { name });
    return { user };
  },
};

/** Two people who do the daily work, so that the audit log has someone to name. */
export async function hireStaff(writer: DemoWriter, tenantId: string): Promise<void> {
  const work = {
    'Billing clerk': [createInvoice, sendInvoice, issueCreditNote],
    Bookkeeper: [recordPayment, refundPayment, correctPayment, writeOffInvoice, postTransaction],
  };
  for (const [name, operations] of Object.entries(work)) {
    const { id: userId } = await invite(writer, tenantId, name, 'WRITER');
    const { user } = await writer.do(join, { userId, name });
    for (const operation of operations) writer.doers.set(operation, asPrincipal(user));
  }
}

/** Nobody is shown the link. */
export async function invite(writer: DemoWriter, tenantId: string, post: string, role: Role): Promise<User> {
  const email = `${post.replaceAll(' ', '.')}@firm.example`;
  const { secretHash } = makeSecret(tenantId);
  return (await writer.do(inviteUser, { email, role, secretHash, isEmailed: false })).user;
}

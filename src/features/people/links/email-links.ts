import type { NodemailerError } from 'nodemailer';
import { IsNull } from 'typeorm';
import type { Transaction } from '../../../platform/database/transaction';
import { type Job, queryAllTenants } from '../../../platform/jobs/job';
import { retryTime } from '../../../platform/jobs/retry';
import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { addDays } from '../../../platform/values/dates';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { countReset, emailsLeft, lockAllowance, useAllowance } from '../../email/allowance';
import { sendMail } from '../../email/transport';
import { User } from '../user.entity';
import { type Letter, letterFor } from './letter';
import { type LinkKind, UserLink } from './link.entity';
import { makeLink } from './links';

/** They also serve as leases. If an attempt outlasts one, a second email replaces its link. */
const RETRY_SECONDS = [120, 300, 900, 3_600, 4 * 3_600, 12 * 3_600];

export const emailLinks: Job = {
  name: 'email-links',
  isOutbound: true,
  isEnabled: ({ mail }) => mail !== undefined,
  wakeOn: ['user.invited'],

  findDue: ({ database, clock }) =>
    queryAllTenants(
      database,
      'SELECT DISTINCT tenant_id AS "tenantId" FROM user_links WHERE email_due_at <= $1 AND expires_at > $1',
      [clock()],
    ),

  async run(services, { tenantId }) {
    const { database, logger } = services;
    const attempt = await database.run('background', tenantId, (transaction) => beginAttempt(services, transaction));
    if (!attempt) return undefined;
    const { id, letter } = attempt;
    try {
      await send(services, letter);
    } catch (error) {
      const { code, message } = error as NodemailerError;
      // A spam filter may quote the link.
      logger.warn({ tenantId, linkId: id, code, reason: message.replaceAll(/#\w+/g, '#…') }, 'link not emailed');
      return 'now';
    }
    await database.run('background', tenantId, (transaction) =>
      transaction.updateWhere(UserLink, { id }, { emailDueAt: null }),
    );
    return 'now';
  },
};

/** Gives the next link its secret, and sets its retry beforehand, in case this worker never reports. */
async function beginAttempt(
  { clock, publicUrl }: Services,
  transaction: Transaction,
): Promise<{ id: string; letter: Letter } | undefined> {
  const now = clock();
  const allowance = await lockAllowance(transaction, now);
  const emailDueTomorrow = { emailDueAt: new Date(addDays(allowance.usedOn, 1)) };
  const postpone = (kind: LinkKind): Promise<void> =>
    transaction.updateWhere(UserLink, { kind, secretHash: IsNull() }, emailDueTomorrow);
  if (emailsLeft(allowance, 'INVOICE') === 0) await postpone('INVITATION');
  if (allowance.resetCount >= allowance.emailsPerDay) await postpone('RESET');
  const link = await transaction
    .select(UserLink)
    .andWhere('item.emailDueAt <= :now AND item.expiresAt > :now', { now })
    .orderBy('item.emailDueAt')
    .limit(1)
    .getOne();
  if (!link) return undefined;

  const { id, tenantId, kind } = link;
  if (link.attemptCount === 0)
    await (kind === 'RESET' ? countReset(transaction) : useAllowance(transaction, allowance, 1));
  const { url, secretHash } = makeLink(publicUrl, tenantId, kind);
  const attemptCount = link.attemptCount + 1;
  const emailDueAt = retryTime(RETRY_SECONDS, attemptCount, now);
  await transaction.updateWhere(UserLink, { id }, { secretHash, attemptCount, emailDueAt });
  const [user, tenant] = await Promise.all([transaction.find(User, link.userId), transaction.find(Tenant, tenantId)]);
  return { id, letter: letterFor(link, url, present(user), present(tenant)) };
}

async function send({ settings }: Services, { address, subject, text }: Letter): Promise<void> {
  const mail = present(settings.mail);
  await sendMail(mail, { from: mail.from, to: { name: '', address }, subject, text });
}

import type { Tenant } from '../../../platform/writer/tenant.entity';
import { oneLine } from '../../documents/text';
import type { User } from '../user.entity';
import type { UserLink } from './link.entity';

export interface Letter {
  address: string;
  subject: string;
  text: string;
}

export function letterFor({ kind, expiresAt }: UserLink, url: string, { email }: User, tenant: Tenant): Letter {
  const firm = oneLine(tenant.name);
  const end = expiresAt.toLocaleString('en-GB', { timeZone: tenant.timeZone, dateStyle: 'long', timeStyle: 'long' });
  const [subject, opening, closing] =
    kind === 'INVITATION'
      ? [
          `You are invited to the books of ${firm}`,
          `You are invited to the books of ${firm}, in Quittance. To join, open this link:`,
          'If you did not expect this, ignore it.',
        ]
      : [
          `Reset your password for ${firm}`,
          `Someone asked to reset your password for the books of ${firm}, in Quittance. To choose a new one, open this link:`,
          'If that was not you, ignore this. Your password stays as it is.',
        ];
  return { address: email, subject, text: `${opening}\n\n${url}\n\nIt works once, until ${end}. ${closing}\n` };
}

import {
  createTransport,
  type Mail,
  type NodemailerError,
  type SendMailOptions,
  type SMTPSentMessageInfo,
} from 'nodemailer';
import MimeNode from 'nodemailer/lib/mime-node';
import type { Settings } from '../../platform/values/settings';

export type MailSettings = NonNullable<Settings['mail']>;

export type Message = Omit<SendMailOptions, 'headers'> & { headers?: Record<string, string> };

const TIMEOUTS = { connectionTimeout: 20_000, greetingTimeout: 20_000, socketTimeout: 60_000 };
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/i;

/** By itself nodemailer sends the password in the clear to a server that offers no STARTTLS, or seems not to. */
export function openTransport(smtpUrl: string): Mail<SMTPSentMessageInfo> {
  const url = new URL(smtpUrl);
  const isExposed = url.password !== '' && !LOOPBACK.test(url.hostname) && !url.searchParams.has('requireTLS');
  return createTransport({ url: smtpUrl, ...TIMEOUTS, ...(isExposed && { requireTLS: true }) });
}

/** Over a connection of its own. The header keeps mailboxes from answering that their owner is away. */
export async function sendMail({ smtpUrl }: MailSettings, message: Message): Promise<SMTPSentMessageInfo> {
  const transport = openTransport(smtpUrl);
  try {
    return await transport.sendMail({
      ...message,
      headers: { 'Auto-Submitted': 'auto-generated', ...message.headers },
    });
  } finally {
    transport.close();
  }
}

/** A refusal names the address as it went over the wire, where a domain may be in Punycode. */
export function refusalOf(address: string, refusals: NodemailerError[]): NodemailerError | undefined {
  const [onTheWire] = new MimeNode().setEnvelope({ to: { name: '', address } }).getEnvelope().to;
  return refusals.find(({ recipient }) => recipient === onTheWire);
}

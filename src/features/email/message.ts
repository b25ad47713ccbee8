import { domainToASCII } from 'node:url';
import type { SendMailOptions } from 'nodemailer';
import addressparser from 'nodemailer/lib/addressparser';
import { present } from '../../platform/values/collections';
import type { Logo } from '../documents/logo';
import { oneLine } from '../documents/text';
import type { Attachments } from './attachments';
import type { Email } from './email.entity';
import { asHtml, LOGO_CID } from './html';
import { asText, writeLetter } from './letter';
import type { Message } from './transport';

/** Names go to nodemailer apart from their addresses, and it quotes or encodes them. */
export function composeMessage(email: Email, { printable, files }: Attachments, from: string): Message {
  const { seller, buyer, style, language } = printable;
  const sender = senderOf(from);
  const domain = sender.address.slice(sender.address.lastIndexOf('@') + 1);
  const letter = writeLetter(email.kind, printable);
  return {
    from: { name: sender.name || oneLine(seller.name), address: sender.address },
    to: email.recipients.map(({ address }) => ({ name: oneLine(buyer.name), address })),
    replyTo: seller.email === null ? undefined : { name: oneLine(seller.name), address: seller.email },
    subject: letter.subject,
    // The same on every attempt, so that a mailbox can drop the copy that a crash may cause.
    messageId: `<${email.id}.${email.tenantId}@${domainToASCII(domain) || domain}>`,
    headers: { 'Content-Language': language },
    text: asText(letter, printable),
    html: asHtml(letter, printable),
    attachments: [
      ...files.map(({ fileName, content, mediaType }) => ({ filename: fileName, content, contentType: mediaType })),
      ...(style.logo ? [inlineLogo(style.logo)] : []),
    ],
  };
}

export function senderOf(from: string): { name: string; address: string } {
  return present(addressparser(from, { flatten: true })[0]);
}

function inlineLogo({ mediaType, content }: Logo): NonNullable<SendMailOptions['attachments']>[number] {
  const filename = mediaType.replace('image/', 'logo.');
  return { filename, content: Buffer.from(content), contentType: mediaType, cid: LOGO_CID };
}

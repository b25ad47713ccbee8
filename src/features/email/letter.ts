// What an email says, before it is set as text and as HTML.
import { present } from '../../platform/values/collections';
import { howToPay } from '../documents/bank-transfer';
import { fill, type Locale, localeOf } from '../documents/locale';
import { isZero, type Printable, type PrintableCreditNote, type PrintableInvoice } from '../documents/printable';
import { oneLine } from '../documents/text';
import { pageLinkLabel } from '../documents/titles';
import type { EmailKind } from './email.entity';

export interface Letter {
  subject: string;
  paragraphs: Paragraph[];
}

export interface Paragraph {
  text: string;
  heading?: string;
  /** It holds what the reader is looking for. */
  standsOut?: boolean;
  /** Where its text leads. */
  url?: string;
}

export function writeLetter(kind: EmailKind, document: Printable): Letter {
  const locale = localeOf(document.language);
  const { greeting, closing } = locale.words.email;
  const names = {
    number: present(document.number),
    total: locale.money(document.total, document.currency),
    seller: oneLine(document.seller.name),
    buyer: oneLine(document.buyer.name),
  };
  const { subject, paragraphs } =
    document.kind === 'invoice'
      ? aboutInvoice(kind, document, locale, names)
      : aboutCreditNote(document, locale, names);
  return {
    subject: oneLine(subject),
    paragraphs: [{ text: fill(greeting, names) }, ...paragraphs, { text: `${closing}\n${names.seller}` }].filter(
      ({ text }) => text !== '',
    ),
  };
}

export function asText({ paragraphs }: Letter, { language, style }: Printable): string {
  const locale = localeOf(language);
  const under = (heading: string, text: string): string => `${locale.labelled(heading, '').trim()}\n${text}`;
  const texts = paragraphs.map(({ heading, text, url }) => {
    if (url) return under(text, url);
    return heading ? under(heading, text) : text;
  });
  return `${[...texts, style.footer].filter(Boolean).join('\n\n')}\n`;
}

function aboutInvoice(
  kind: EmailKind,
  invoice: PrintableInvoice,
  locale: Locale,
  names: Record<string, string>,
): Letter {
  const { words } = locale;
  const { email } = words;
  const { due } = present(invoice.balance);
  const values = { ...names, due: locale.money(due, invoice.currency), dueOn: locale.date(invoice.dueOn) };
  const link = invoice.pageLink ? [{ text: pageLinkLabel(invoice), url: invoice.pageLink.url }] : [];
  const rest = [...link, { text: invoice.memo ?? '' }, { heading: words.howToPay, text: howToPay(invoice) }];

  if (kind === 'REMINDER') {
    const reminder = invoice.isImported ? email.importReminder : email.reminder;
    const paragraphs = [{ text: fill(reminder, values) }, { text: email.justPaid }, ...rest];
    return { subject: fill(email.reminderSubject, values), paragraphs };
  }
  const balance = isZero(due)
    ? email.nothingDue
    : `${locale.labelled(words.amountDue, values.due)}\n${locale.labelled(words.dueDate, values.dueOn)}`;
  const paragraphs = [{ text: fill(email.invoice, values) }, { text: balance, standsOut: true }, ...rest];
  return { subject: fill(email.invoiceSubject, values), paragraphs };
}

function aboutCreditNote(note: PrintableCreditNote, { words }: Locale, names: Record<string, string>): Letter {
  const values = { ...names, invoiceNumber: note.invoiceNumber };
  return {
    subject: fill(words.email.creditNoteSubject, values),
    paragraphs: [{ text: fill(words.email.creditNote, values) }, { text: note.reason ?? '' }],
  };
}

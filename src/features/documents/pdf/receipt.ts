import { fill, localeOf } from '../locale';
import type { PrintableReceipt } from '../printable';
import type { Sheet } from './sheet';
import { STYLES } from './styles';

/** What a receipt has in place of lines and totals. */
export function drawAcknowledgement(sheet: Sheet, receipt: PrintableReceipt): void {
  const { number, amount, currency, receivedOn, paymentId, language } = receipt;
  const { left, contentWidth: width } = sheet.page;
  const locale = localeOf(language);
  const { words } = locale;
  const values = { number, amount: locale.money(amount, currency), receivedOn: locale.date(receivedOn) };

  sheet.row([{ left, width, lines: sheet.type.wrap(fill(words.acknowledgement, values), STYLES.body, width) }]);
  const reference = locale.labelled(words.paymentId, paymentId);
  sheet.row([{ left, width, lines: sheet.type.wrap(reference, STYLES.muted, width) }]);
}

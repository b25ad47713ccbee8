import type { Firm, Reply } from '../support/firm';
import { upload } from '../uploads/images';

const PREVIEW = `
  query ($uploadId: ID!, $currency: CurrencyCode, $encoding: String, $layout: SheetLayoutInput, $bankAccountId: ID) {
    previewBankStatement(
      uploadId: $uploadId, currency: $currency, encoding: $encoding, layout: $layout, bankAccountId: $bankAccountId
    ) {
      pendingCount
      lines { bookedOn valueOn amount { amount currency } counterparty counterpartyAccount text bankReference }
      accounts { number currency openingBalance { amount } closingBalance { amount } }
      problems { code field message }
      sheet {
        headings
        layout { separator headerLine dateOrder decimalMark columns { number field } }
        questions { answers { label layout { dateOrder decimalMark columns { number field } } } }
      }
    }
  }`;

/** The preview, with each line as "day amount" in `booked`, and the first account's balances and the messages at hand. */
export async function previewCsv(firm: Firm, file: string[] | Uint8Array, choices: object = {}): Promise<Reply> {
  const { id: uploadId } = await upload(firm, Array.isArray(file) ? file.join('\r\n') : file);
  const preview = (await firm.query(PREVIEW, { uploadId, currency: 'EUR', ...choices })).previewBankStatement;
  return {
    ...preview,
    booked: preview.lines.map(({ bookedOn, amount }: Reply) => `${bookedOn} ${amount.amount}`),
    balances: [preview.accounts[0]?.openingBalance?.amount, preview.accounts[0]?.closingBalance?.amount],
    messages: preview.problems.map(({ message }: Reply) => message),
  };
}

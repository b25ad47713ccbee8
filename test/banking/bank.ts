import type { Firm, Reply } from '../support/firm';
import { upload } from '../uploads/images';
import { IBAN } from './files';

const IMPORTED = 'added known possibleDuplicates bankImport { id }';

/** One bank account of a firm. */
export class Bank {
  constructor(
    readonly firm: Firm,
    readonly id: string,
  ) {}

  on(server: { url: string }) {
    return new Bank(this.firm.on(server), this.id);
  }

  /** The payload, refused or not. */
  async attempt(file: string | Uint8Array, input: object = {}, key?: string): Promise<Reply> {
    const { id: uploadId } = await upload(this.firm, file);
    const whole = { bankAccountId: this.id, uploadId, ...input };
    return this.firm.attempt('importBankStatement', whole, { key, select: IMPORTED });
  }

  /** The payload. A refusal fails the test. */
  async import(file: string | Uint8Array, input?: object, key?: string): Promise<Reply> {
    const payload = await this.attempt(file, input, key);
    expect(payload.userErrors).toEqual([]);
    return payload;
  }

  /** In the order in which they were stored. */
  async lines(select = 'id bookedOn amount { amount } text status duplicateOf { id }'): Promise<Reply[]> {
    const lines = await this.firm.list('bankLines', `${select} bankAccount { id }`);
    return lines.filter(({ bankAccount }) => bankAccount.id === this.id).reverse();
  }

  read(select: string) {
    return this.firm.read('BankAccount', this.id, select);
  }
}

export async function newBank(firm: Firm, input: object = {}) {
  const details = { name: 'Main account', accountCode: 'cash', currency: 'USD', number: IBAN, ...input };
  return new Bank(
    firm,
    (await firm.mutate('createBankAccount', details, { select: 'bankAccount { id }' })).bankAccount.id,
  );
}

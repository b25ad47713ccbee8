import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm, Reply } from '../support/firm';
import type { World } from '../support/world';
import { upload } from '../uploads/images';

/** The old system's last day. */
export const LAST_DAY = '2025-12-31';

const PREVIEW = `query ($input: ImportSpreadsheetInput!) {
  previewSpreadsheetImport(input: $input) {
    added known skipped bad notes
    problems { code message field }
    totals { debit { amount currency } credit { amount } }
    rows { line title outcome message details amount { amount currency } }
    sheet { questions { message } }
  }
}`;

/** One firm's files of one kind. */
export class Files {
  constructor(
    readonly firm: Firm,
    private readonly kind: 'CUSTOMERS' | 'OPEN_INVOICES' | 'OPENING_BALANCES',
  ) {}

  async input(file: string | Buffer, options: object = {}) {
    const { id: uploadId } = await upload(this.firm, Buffer.from(file));
    return { kind: this.kind, uploadId, ...(this.kind !== 'CUSTOMERS' && { effectiveOn: LAST_DAY }), ...options };
  }

  async preview(file: string | Buffer, options?: object): Promise<Reply> {
    return (await this.firm.query(PREVIEW, { input: await this.input(file, options) })).previewSpreadsheetImport;
  }

  /** A refusal fails the test. */
  async import(file: string | Buffer, options?: object): Promise<Reply> {
    return (await this.firm.mutate('importSpreadsheet', await this.input(file, options))).import;
  }

  /** The messages with which it is refused. The preview must give the same, and nothing may be written. */
  async refusals(file: string | Buffer, options?: object): Promise<string[]> {
    const before = await this.firm.list('events');
    const { userErrors } = await this.firm.attempt('importSpreadsheet', await this.input(file, options));
    const messages = (errors: Reply[]) => errors.map(({ message }) => message);
    expect(messages((await this.preview(file, options)).problems)).toEqual(messages(userErrors));
    expect(await this.firm.list('events')).toEqual(before);
    return messages(userErrors);
  }
}

export function csv(...lines: string[]) {
  return `${lines.join('\n')}\n`;
}

export async function expectSoundBooks(world: World, firm: Firm) {
  expect((await verifyBooks(world.server.services.database, firm.tenantId)).problems).toEqual([]);
}

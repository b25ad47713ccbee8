export const USER_ERROR_CODES = {
  INVALID_INPUT: 'A value is malformed or out of range.',
  NOT_FOUND: 'No such record exists in this tenant.',
  IDEMPOTENCY_KEY_REUSED: 'The key already has an outcome, for different input. Read `operation` to see it.',
  INVALID_INVOICE_STATUS: "The invoice's status does not allow this.",
  INVALID_SCHEDULE_STATUS: 'The recurring invoice has ended, or its period has been issued or skipped.',
  CUSTOMER_ARCHIVED: 'The customer is archived, and takes no new invoices.',
  CUSTOMER_ERASED: 'The customer has been erased, and can be neither billed nor changed.',
  MONEY_OWED: 'The customer owes money, or is owed some.',
  INVOICE_ALREADY_PAID: 'Nothing is left to pay. `conflictingId` names the last payment.',
  AMOUNT_MISMATCH: 'The amount given is not the amount due.',
  AMOUNT_TOO_LARGE: 'The amount is more than what is left to allocate, refund, credit or write off.',
  CURRENCY_MISMATCH: 'Two currencies differ where they must be the same.',
  DUPLICATE: 'A code or number is taken.',
  DUPLICATE_EXTERNAL_ID:
    'This payment, or other record, is already booked: `conflictingId` names it. Checked before status, amount and dates.',
  UNBALANCED_TRANSACTION: 'Debits and credits differ in some currency.',
  CONTROL_ACCOUNT: 'Only invoices and payments post to this account.',
  INSUFFICIENT_FUNDS: 'An account that allows no overdraft has too little available. The message says how much.',
  HOLD_CLOSED: 'The hold has been captured or released, or has expired. The message says which.',
  PARENT_ACCOUNT: 'The account has sub-accounts, and takes no entries of its own.',
  ACCOUNT_ARCHIVED: 'The account is archived, and takes no entries.',
  ACCOUNT_IN_USE: 'The account cannot be archived: it has a balance, or something is still going to post to it.',
  ALREADY_REVERSED: 'It has been undone already.',
  EDIT_CONFLICT: 'A field that the update sets has changed since `expectedVersion`.',
  FUTURE_DATE: "The date is after today in the tenant's time zone.",
  DATE_TOO_EARLY: 'The date is before something that this depends on.',
  PERIOD_CLOSED: 'The date is in a closed period.',
  EXCHANGE_RATE_MISSING: 'No exchange rate applies to a currency on a day. The message names both.',
  SECRET_KEY_MISSING: 'The server has no key with which to encrypt this. The message says what its operator must set.',
} as const;

export type UserErrorCode = keyof typeof USER_ERROR_CODES;

export interface UserError {
  code: UserErrorCode;
  message: string;
  field?: string[];
  conflictingId?: string;
}

/** A place in a command's input, such as `['lines', 0, 'quantity']`. */
export type InputPath = readonly (string | number)[];

/** Thrown to tell a caller no. The writer turns it into the command's outcome. */
export class Refusal extends Error {
  readonly userErrors: UserError[];

  constructor(code: UserErrorCode, path: InputPath, message: string, conflictingId?: string) {
    super(message);
    this.userErrors = [{ code, message, field: ['input', ...path.map(String)], conflictingId }];
  }
}

/** Refuses with all of these at once, if there are any. */
export function refuseFor(userErrors: UserError[]): void {
  const [first] = userErrors;
  if (first) throw Object.assign(new Refusal(first.code, [], first.message), { userErrors });
}

/** `refuseFor`, with problems whose fields start within the input, as a preview gives them. */
export function refuseForProblems(problems: UserError[]): void {
  refuseFor(problems.map(({ field = [], ...problem }) => ({ ...problem, field: ['input', ...field] })));
}

/** Refuses a missing record. The message is the same whether it is another tenant's or nobody's. */
export function found<Row>(row: Row | null | undefined, noun: string, path: InputPath): Row {
  if (row === null || row === undefined) {
    throw new Refusal('NOT_FOUND', path, `There is no such ${noun}. Check ${path.join('.')}.`);
  }
  return row;
}

export function refuseTakenExternalId(
  holder: { id: string } | null | undefined,
  noun: string,
  path: InputPath = ['externalId'],
): void {
  if (holder) {
    const message = `This externalId already belongs to ${noun} ${holder.id}. Use that one, or give another externalId.`;
    throw new Refusal('DUPLICATE_EXTERNAL_ID', path, message, holder.id);
  }
}

/** What one pass through the steps has learnt so far. */
export interface Progress {
  /** Makes this pass's idempotency keys differ from every other's. */
  pass: string;
  customerId?: string;
  invoiceId?: string;
}

export interface Step {
  title: string;
  query: string;
  variables: (progress: Progress) => Record<string, string | undefined>;
}

const PAYMENT_TERM_MS = 30 * 24 * 60 * 60 * 1000;
const DUE_ON = new Date(Date.now() + PAYMENT_TERM_MS).toISOString().slice(0, 10);

const settlement = (name: string): string => `mutation ${name}($key: String!, $invoiceId: ID!) {
  settleInvoice(
    idempotencyKey: $key
    input: { invoiceId: $invoiceId }
  ) {
    replayed
    payment { id amount { amount currency } }
    invoice { status amountDue { amount } }
    userErrors { code message conflictingId }
  }
}
`;

const CREATE_CUSTOMER: Step = {
  title: 'Create a customer',
  query: `# Paste your API key above, then press the numbered
# steps in turn. Each runs here, and the ids that it
# returns go into the next one's variables.
#
# $key is an idempotency key: a name that you give a
# request, so that sending it twice is harmless.

mutation CreateCustomer($key: String!) {
  createCustomer(
    idempotencyKey: $key
    input: { name: "Example Ltd" }
  ) {
    customer { id name }
    userErrors { code message field }
  }
}
`,
  variables: ({ pass }) => ({ key: `customer-${pass}` }),
};

export const STEPS: Step[] = [
  CREATE_CUSTOMER,
  {
    title: 'Draft an invoice',
    query: `# Amounts are strings, so they are exact.
# A draft posts nothing to the ledger.

mutation CreateInvoice(
  $key: String!, $customerId: ID!, $dueOn: Date!
) {
  createInvoice(
    idempotencyKey: $key
    input: {
      customerId: $customerId
      dueOn: $dueOn
      lines: [{
        description: "Consulting"
        quantity: 10
        unitPrice: "150.00"
        taxPercent: 20
      }]
    }
  ) {
    invoice { id status total { amount currency } }
    userErrors { code message field }
  }
}
`,
    variables: ({ pass, customerId }) => ({ key: `invoice-${pass}`, customerId, dueOn: DUE_ON }),
  },
  {
    title: 'Send it',
    query: `# Sending numbers the invoice, freezes it
# and posts it to the ledger.

mutation SendInvoice($key: String!, $invoiceId: ID!) {
  sendInvoice(
    idempotencyKey: $key
    input: { invoiceId: $invoiceId }
  ) {
    invoice { number status amountDue { amount currency } }
    userErrors { code message field }
  }
}
`,
    variables: ({ pass, invoiceId }) => ({ key: `send-${pass}`, invoiceId }),
  },
  {
    title: 'Settle it',
    query: `# The customer presses Pay. Note the payment's id.

${settlement('Settle')}`,
    variables: ({ pass, invoiceId }) => ({ key: `settle-${pass}`, invoiceId }),
  },
  {
    title: 'Settle it again',
    query: `# The customer presses Pay again. The same key gets
# the same payment, with replayed: true. A new key
# cannot pay twice either: change it below and run.

${settlement('SettleAgain')}`,
    variables: ({ pass, invoiceId }) => ({ key: `settle-${pass}`, invoiceId }),
  },
  {
    title: 'See one payment',
    query: `# Two requests to settle, one payment in the books.

query Books($invoiceId: ID!) {
  cash: account(code: "cash") {
    balance { amount currency }
    entries(first: 5) {
      nodes {
        direction
        amount { amount }
        transaction { description }
      }
    }
  }
  receivable: account(code: "accounts-receivable") {
    balance { amount currency }
  }
  invoice(id: $invoiceId) {
    payments { nodes { id } }
    transactions {
      nodes {
        description
        entries {
          account { code }
          direction
          amount { amount }
        }
      }
    }
  }
}
`,
    variables: ({ invoiceId }) => ({ invoiceId }),
  },
];

/** The pass that the page opens on. */
export const FIRST_PASS = newPass();

export function newPass(): Progress {
  // Not randomUUID, which a page served over plain HTTP to another machine does not have.
  return { pass: crypto.getRandomValues(new BigUint64Array(1)).join('').slice(0, 12) };
}

export function editorContents(step: Step, progress: Progress): { query: string; variables: string } {
  return { query: step.query, variables: JSON.stringify(step.variables(progress), null, 2) };
}

export function firstTab(): { query: string; variables: string } {
  return editorContents(CREATE_CUSTOMER, FIRST_PASS);
}

export interface Caller {
  url: string;
  apiKey: string | undefined;
}

/** The `data` of a request that must succeed. */
export async function ask({ url, apiKey }: Caller, query: string, variables = {}) {
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = JSON.parse(await response.text());
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}

/** The id of a sent invoice for 100.00. */
export async function sentInvoice(caller: Caller) {
  const { createCustomer } = await ask(
    caller,
    'mutation { createCustomer(idempotencyKey: "customer", input: { name: "Example Ltd" }) { customer { id } } }',
  );
  const { createInvoice } = await ask(
    caller,
    `mutation { createInvoice(idempotencyKey: "invoice", input: {
      customerId: "${createCustomer.customer.id}", dueOn: "2999-01-01", lines: [{ description: "Work", unitPrice: "100" }]
    }) { invoice { id } } }`,
  );
  const { id } = createInvoice.invoice;
  await ask(caller, `mutation { sendInvoice(idempotencyKey: "send", input: { invoiceId: "${id}" }) { replayed } }`);
  return id;
}

export async function settle(caller: Caller, invoiceId: string) {
  const { settleInvoice } = await ask(
    caller,
    `mutation { settleInvoice(idempotencyKey: "settle", input: { invoiceId: "${invoiceId}" }) {
      replayed payment { id amount { amount } }
    } }`,
  );
  return settleInvoice;
}

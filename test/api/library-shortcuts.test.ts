// Two short cuts rest on the insides of a library. After an upgrade they could stop working, and only speed would tell.
import * as classValidator from 'class-validator';
import * as typeGraphql from 'type-graphql';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;

beforeAll(async () => {
  firm = await world.newFirm();
});
afterEach(() => jest.restoreAllMocks());

const LINES = '[{ description: "Work", unitPrice: "100.00" }]';

test("type-graphql searches its input types for a query's input, and not for a mutation's (input-instances.ts)", async () => {
  const customerId = (await firm.customer()).id;
  const search = jest.spyOn(typeGraphql.getMetadataStorage().inputTypes, 'find');

  const { createInvoice, createInvoices } = await firm.query(`mutation {
    createInvoice(idempotencyKey: "one", input: { customerId: "${customerId}", lines: ${LINES} }) { invoice { status } }
    createInvoices(invoices: [{ idempotencyKey: "two", input: { customerId: "${customerId}", lines: ${LINES} } }]) {
      invoice { status }
    }
  }`);
  expect([createInvoice, ...createInvoices]).toEqual(Array(2).fill({ invoice: { status: 'DRAFT' } }));
  expect(search).not.toHaveBeenCalled();

  // If this fails, the library has mended its search, and the short cut can go.
  await firm.query(`{ previewInvoice(input: { lines: ${LINES} }) { total { amount } } }`);
  expect(search).toHaveBeenCalled();
});

test("class-validator finds a class's rules once (input-errors.ts)", async () => {
  const lookUp = jest.spyOn(classValidator.getMetadataStorage(), 'getTargetValidationMetadatas');
  await firm.customer();
  await firm.customer();

  const rules = lookUp.mock.calls.flatMap(([type], index) =>
    type.name === 'CreateCustomerInput' ? [lookUp.mock.results[index]!.value] : [],
  );
  expect(rules).toHaveLength(2);
  expect(rules[1]).toBe(rules[0]);
});

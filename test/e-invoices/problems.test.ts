import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { BUYER, eInvoiceOf, FORMATS, missingOf, newSeller } from './parties';

const world = useWorld();

const taxed = (tax: object) => ({ lines: [{ description: 'Work', unitPrice: '1000', ...tax }] });
const at = (country: string, parts: object = {}) => ({
  postalAddress: { lines: ['Street 1'], city: 'Town', postalCode: '1234', country, ...parts },
});

test('a draft names each field that a format lacks, and has no file', async () => {
  const firm = await world.newFirm();
  const draft = await firm.draft();
  const always = ['customer.postalAddress', 'tenant.postalAddress', 'tenant.vatId'];
  const further = {
    FACTUR_X: [],
    PEPPOL_UBL: ['customer.electronicAddress', 'invoice.buyerReference', 'tenant.electronicAddress'],
    XRECHNUNG_UBL: [
      'customer.electronicAddress',
      'invoice.buyerReference',
      ...['bankDetails', 'contactName', 'email', 'phone'].map((field) => `tenant.${field}`),
    ],
  };
  for (const format of FORMATS) {
    expect(await missingOf(firm, draft, format)).toEqual([...always, ...further[format]].sort());
  }
  const { problems, ...rest } = await eInvoiceOf(firm, draft, 'XRECHNUNG_UBL');
  expect(rest).toEqual({ isCompletable: false, xml: null, url: null });
  expect(problems).toContainEqual({
    code: 'INVALID_INPUT',
    field: ['tenant', 'phone'],
    message: "XRechnung needs the seller's phone number. Set the tenant's phone.",
  });
});

test("a draft follows the parties' present details, and has no file even when it is complete", async () => {
  const firm = await newSeller(world, { phone: null });
  const draft = await firm.draft({ customerId: (await firm.customer(BUYER)).id });
  expect(await missingOf(firm, draft, 'XRECHNUNG_UBL')).toEqual(['tenant.phone']);
  await firm.mutate('updateTenant', { phone: '030 1234' });
  expect(await eInvoiceOf(firm, draft, 'XRECHNUNG_UBL')).toMatchObject({ problems: [], xml: null, url: null });
});

describe('a format asks for what its rules need, and no more', () => {
  const [P, X, F] = FORMATS;
  const austrian = { ...at('AT'), vatId: 'ATU12345678' };
  const noVatId = { vatId: null };
  const finnishAddress = { electronicAddress: '0037:003712345678' };
  const danish = { ...at('DK'), registrationId: '12 34 56 78' };
  const cases: [string, string, { seller?: object; buyer?: object; draft?: object }, string[]][] = [
    ['three decimals', F, { draft: { currency: 'KWD' } }, ['invoice.currency']],
    ['a withdrawn currency', X, { draft: { currency: 'BGN' } }, ['invoice.currency']],
    ['a rate that the rules take for none', F, { draft: taxed({ taxPercent: '0.4' }) }, ['invoice.lines']],
    ['a sum that floating point cannot hold', F, { draft: { unitPrice: '1000000000000' } }, ['invoice.lines']],
    ['a tax number for a VAT id', X, { seller: { ...noVatId, taxId: '11/222/33333' } }, []],
    [
      'an export without a VAT id',
      F,
      { seller: { ...noVatId, taxId: '11/222/33333' }, draft: taxed({ taxCategory: 'EXPORT' }) },
      ['tenant.vatId'],
    ],
    ['out of scope without a VAT id', F, { seller: noVatId, draft: taxed({ taxCategory: 'OUT_OF_SCOPE' }) }, []],
    ['reverse charge', F, { buyer: noVatId, draft: taxed({ taxCategory: 'REVERSE_CHARGE' }) }, ['customer.vatId']],
    [
      'an intra-community supply',
      F,
      { buyer: noVatId, draft: taxed({ taxCategory: 'INTRA_COMMUNITY' }) },
      ['customer.vatId', 'invoice.servicePeriod'],
    ],
    ['a VAT id of no country', F, { buyer: { vatId: 'EU372000041' } }, ['customer.vatId']],
    ['an unknown scheme', X, { buyer: { electronicAddress: '1234:5' } }, ['customer.electronicAddress']],
    ['a Slovak tax number for an address', P, { buyer: { electronicAddress: '0245:2020123456' } }, []],
    ['a scheme that Peppol has dropped', P, { buyer: finnishAddress }, ['customer.electronicAddress']],
    ['that scheme outside Peppol', F, { buyer: finnishAddress }, []],
    ['a currency that Peppol has added', P, { draft: { currency: 'XCG' } }, []],
    ['email for an electronic address', X, { buyer: { electronicAddress: null } }, []],
    ['email in Peppol', P, { buyer: { electronicAddress: 'EM:a@b.example' } }, ['customer.electronicAddress']],
    ['no postal code', X, { buyer: at('DE', { postalCode: null }) }, ['customer.postalAddress.postalCode']],
    [
      'an order number in Peppol',
      P,
      { buyer: { ...austrian, buyerReference: null }, draft: { purchaseOrder: '7' } },
      [],
    ],
    [
      'an order number within Germany',
      P,
      { buyer: { buyerReference: null }, draft: { purchaseOrder: '7' } },
      ['invoice.buyerReference'],
    ],
    ['no contact, abroad', P, { seller: { contactName: null }, buyer: austrian }, []],
    ['no contact, within Germany', P, { seller: { contactName: null } }, ['tenant.contactName']],
    ['a Danish seller', P, { seller: { ...at('DK'), registrationId: null } }, ['tenant.registrationId']],
    ['a CVR number as typed', P, { seller: danish }, []],
    ['within Denmark', P, { seller: danish, buyer: at('DK') }, []],
    [
      'within Denmark, with another number than the CVR',
      P,
      { seller: danish, buyer: { ...danish, registrationId: '123' } },
      ['customer.registrationId'],
    ],
    ['a Dutch VAT id', P, { buyer: { vatId: 'NL123456789B01' } }, []],
    ['a Dutch VAT id without its end', P, { buyer: { vatId: 'NL123456789' } }, ['customer.vatId']],
    ['a Greek seller', P, { seller: { ...at('GR'), vatId: 'EL094014201' } }, ['tenant.postalAddress.country']],
    [
      'within Iceland',
      P,
      { seller: { ...at('IS'), registrationId: '550101-2340' }, buyer: at('IS') },
      ['customer.registrationId'],
    ],
    ['an Italian seller', P, { seller: at('IT', { lines: [] }) }, ['tenant.postalAddress.lines']],
    [
      'a Dutch seller',
      P,
      { seller: { ...at('NL'), bankDetails: null } },
      ['tenant.bankDetails', 'tenant.registrationId'],
    ],
    ['a Norwegian VAT id', P, { seller: { ...at('NO'), vatId: 'NO999999999' } }, ['tenant.vatId']],
    ['a whole Norwegian VAT id', P, { seller: { ...at('NO'), vatId: 'NO 999 999 999 MVA' } }, []],
    [
      'a Swedish seller at 19%',
      P,
      { seller: { ...at('SE'), vatId: 'SE556036079301', registrationId: '556036-0793' } },
      ['invoice.lines'],
    ],
  ];

  test.each(cases)('%s', async (_, format, { seller, buyer, draft }, expected) => {
    const firm = await newSeller(world, seller);
    const customerId = (await firm.customer({ ...BUYER, ...buyer })).id;
    expect(await missingOf(firm, await firm.draft({ customerId, ...draft }), format)).toEqual(expected);
  });
});

describe("Peppol's check digits", () => {
  let firm: Firm;
  beforeAll(async () => {
    firm = await newSeller(world);
  });

  test.each([
    ['0007:5560360793', '0007:5560360794'],
    ['0088:7300010000001', '0088:7300010000002'],
    ['0096:1234567890', '0096:DK1234567890'],
    ['0106:12345678', '0106:1234567'],
    ['0151:51824753556', '0151:51824753557'],
    ['0184:DK12345678', '0184:1234567'],
    ['0190:00000001234567890000', '0190:1234567890000'],
    ['0192:974760673', '0192:974760674'],
    ['0198:DK12345678', '0198:12345678'],
    ['0208:0403170701', '0208:0403170702'],
    ['0208:1000000021', '0208:2000000042'],
    ['9944:NL123456789B01', '9944:123456789B01'],
  ])('%s passes, and %s does not', async (...addresses) => {
    const missing = addresses.map(async (electronicAddress) => {
      const customerId = (await firm.customer({ ...BUYER, electronicAddress })).id;
      return missingOf(firm, await firm.draft({ customerId }), 'PEPPOL_UBL');
    });
    expect(await Promise.all(missing)).toEqual([[], ['customer.electronicAddress']]);
  });
});

test('an imported invoice has no e-invoice, but its credit note has one, at the rate that it was given', async () => {
  const firm = await newSeller(world);
  const input = {
    customerId: (await firm.customer(BUYER)).id,
    number: 'OLD-1',
    issuedOn: '2025-01-01',
    dueOn: '2025-02-01',
    effectiveOn: '2025-01-01',
    amountDue: { amount: '119', currency: 'EUR' },
  };
  const { importInvoices } = await firm.query(
    'mutation ($input: ImportInvoiceInput!) { importInvoices(imports: [{ idempotencyKey: "a", input: $input }]) { invoice { id } } }',
    { input },
  );
  const { invoice } = importInvoices[0];
  expect(await eInvoiceOf(firm, invoice, 'FACTUR_X')).toMatchObject({
    problems: [{ message: expect.stringContaining('imported') }],
    isCompletable: false,
    xml: null,
  });
  const { creditNote } = await firm.mutate('issueCreditNote', { invoiceId: invoice.id, taxPercent: '19' });
  const { xml } = await eInvoiceOf(firm, creditNote, 'XRECHNUNG_UBL');
  expect(xml.match(/(?<=<cbc:Percent>)\d+/g)).toEqual(['19', '19']);
});

import { withNewKey } from '../access/keys';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';

const ADDRESS = 'postalAddress { lines city postalCode region country }';
const PARTY = `${ADDRESS} vatId registrationId electronicAddress language`;
const SELLER = `${PARTY} contactName phone bankDetails { iban bic holder }`;
// The example of the IBAN registry.
const IBAN = 'DE89370400440532013000';

const world = useWorld();
let firm: Firm;
beforeEach(async () => void (firm = await world.newFirm()));

const saveTenant = async (input: object) =>
  (await firm.mutate('updateTenant', input, { select: `tenant { ${SELLER} }` })).tenant;

test('details are stored in one spelling, however they are typed', async () => {
  const tenant = await saveTenant({
    postalAddress: { lines: [' Hof 2\r\nTorstraße  1', ''], city: ' Berlin', postalCode: '', country: ' de' },
    vatId: 'de 123.456-789',
    registrationId: 'HRB  1234 B ',
    electronicAddress: 'iso6523-actorid-upis::9930:de123456789',
    language: 'DE_ch',
    contactName: 'Accounts ',
    phone: '+49 30 123456',
    bankDetails: { iban: 'iban de89\u00a03704 0044 0532 0130 00', bic: 'coba de ff xxx' },
  });
  expect(tenant).toEqual({
    postalAddress: { lines: ['Hof 2', 'Torstraße 1'], city: 'Berlin', postalCode: null, region: null, country: 'DE' },
    vatId: 'DE123456789',
    registrationId: 'HRB 1234 B',
    electronicAddress: '9930:DE123456789',
    language: 'de-CH',
    contactName: 'Accounts',
    phone: '+49 30 123456',
    bankDetails: { iban: IBAN, bic: 'COBADEFFXXX', holder: null },
  });
});

test.each([
  ['gr 094259216', 'EL094259216'],
  ['CHE-123.456.789 MWST', 'CHE123456789MWST'],
  ['nl123456789b01', 'NL123456789B01'],
  ['XI 123 4567 89', 'XI123456789'],
  ['USt-IdNr. DE123456789', 'DE123456789'],
  ['TVA : FR40303265045', 'FR40303265045'],
])('the VAT id %s is %s', async (vatId, stored) => {
  expect((await firm.customer({ vatId })).vatId).toBe(stored);
});

// The registry's examples: the shortest, the longest, and those of countries that joined it late.
test.each([
  'NO9386011117947',
  'RU0304452522540817810538091310419',
  'OM810180000001299123456',
  'LY83002048000020100120361',
  'MN121234123456789123',
  'NI45BAPR00000013000003558124',
])('%s is an IBAN', async (iban) => {
  expect((await saveTenant({ bankDetails: { iban } })).bankDetails.iban).toBe(iban);
});

test.each([
  // Right check digits, but a digit too few. Then 99 in place of 02, which leaves the same remainder.
  [{ bankDetails: { iban: 'DE5137040044053201300' } }, 'bankDetails.iban', 'length'],
  [{ bankDetails: { iban: 'DE99120300000000202051' } }, 'bankDetails.iban', 'check digits'],
  [{ bankDetails: { iban: 'DE88370400440532013000' } }, 'bankDetails.iban', 'check digits'],
  [{ bankDetails: { iban: `${IBAN}!` } }, 'bankDetails.iban', 'IBAN'],
  [{ bankDetails: { iban: IBAN, bic: 'COBA' } }, 'bankDetails.bic', '8 or 11'],
  [{ vatId: '123456789' }, 'vatId', "country's code"],
  [{ vatId: 'VAT No. 123 4567 89' }, 'vatId', "country's code"],
  [{ vatId: 'Germany' }, 'vatId', "country's code"],
  [{ postalAddress: { lines: [], city: 'Berlin', country: 'Germany' } }, 'postalAddress.country', 'two-letter'],
  [{ postalAddress: { lines: ['a\nb', 'c\nd'], city: 'Berlin', country: 'DE' } }, 'postalAddress.lines', '3 lines'],
  [{ electronicAddress: 'DE123456789' }, 'electronicAddress', 'scheme'],
  [{ language: 'pl' }, 'language', 'en, de, fr, es, it, nl'],
  [{ defaultPaymentTermsDays: -1 }, 'defaultPaymentTermsDays', 'from 0'],
])('%j is refused', async (input, field, cause) => {
  expect((await firm.attempt('updateTenant', input)).userErrors).toEqual([
    {
      code: 'INVALID_INPUT',
      field: ['input', ...field.split('.')],
      message: expect.stringContaining(cause),
      conflictingId: null,
    },
  ]);
});

test('an update keeps what is left out, and null clears', async () => {
  const { id: customerId } = await firm.customer({ vatId: 'FR40303265045', currency: 'eur', paymentTermsDays: 0 });
  const { customer } = await firm.mutate('updateCustomer', { customerId, currency: null, taxCategory: 'EXPORT' });
  expect(customer).toMatchObject({
    vatId: 'FR40303265045',
    currency: null,
    paymentTermsDays: 0,
    taxCategory: 'EXPORT',
  });

  await saveTenant({ vatId: 'DE123456789', bankDetails: { iban: IBAN } });
  expect(await saveTenant({ bankDetails: null })).toMatchObject({ vatId: 'DE123456789', bankDetails: null });
});

test("a sent invoice keeps both parties' details, and its customer can read them", async () => {
  await saveTenant({ vatId: 'DE123456789', bankDetails: { iban: IBAN } });
  const postalAddress = { lines: ['1 rue de Rivoli'], city: 'Paris', postalCode: '75001', region: null, country: 'FR' };
  const { id: customerId } = await firm.customer({ postalAddress, language: 'fr' });
  const { id } = await firm.invoice({ customerId });
  await saveTenant({ vatId: null, bankDetails: null });
  await firm.mutate('updateCustomer', { customerId, postalAddress: null, language: 'nl' });

  const customer = await withNewKey(firm, { customerId });
  expect(await customer.read('Invoice', id, `seller { ${SELLER} } buyer { ${PARTY} }`)).toMatchObject({
    seller: { vatId: 'DE123456789', bankDetails: { iban: IBAN }, postalAddress: null },
    buyer: { postalAddress, language: 'fr', vatId: null },
  });
});

import { parse } from 'csv-parse/sync';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { csv, Files } from './files';

const world = useWorld();
let firm: Firm;
let files: Files;
beforeEach(async () => {
  firm = await world.newFirm();
  files = new Files(firm, 'CUSTOMERS');
});

const FIELDS = `name email additionalEmails externalId address vatId taxId language paymentTermsDays
  postalAddress { lines postalCode city region country }`;
const stored = async () => (await firm.list('customers', FIELDS)).sort((a, b) => a.name.localeCompare(b.name));

test.each([
  [
    "Sage's accounts",
    csv('Account Reference,Account Name,Contact Name', 'A1,Acme Ltd,Jo Lee'),
    { name: 'Acme Ltd', externalId: 'A1' },
  ],
  [
    "Xero's contacts",
    csv(
      '*ContactName,AccountNumber,EmailAddress,FirstName,LastName,POAttentionTo,POAddressLine1,POAddressLine2,POAddressLine3,POAddressLine4,POCity,PORegion,POPostalCode,POCountry,SAAddressLine1,SACity,TaxNumber',
      'Acme Pty,A-1,ap@acme.example,Jo,Lee,,Unit 1,Tower B,Level 3,12 High St,Sydney,NSW,2000,Australia,Dock 4,Perth,48 902',
    ),
    {
      name: 'Acme Pty',
      externalId: 'A-1',
      email: 'ap@acme.example',
      taxId: '48 902',
      postalAddress: {
        lines: ['Unit 1', 'Tower B', 'Level 3, 12 High St'],
        city: 'Sydney',
        region: 'NSW',
        country: 'AU',
      },
    },
  ],
  [
    "QuickBooks' contact list",
    csv(
      'Example Firm',
      'Customer Contact List',
      '',
      ',Customer,Phone Numbers,Email,Full Name,Billing Address',
      ',Total Fitness,Phone: (626) 555-0124,"desk@fit.example, boss@fit.example",Wyn Ash,"1 Elm St\nPasadena, CA 91101"',
      ',TOTAL,,,,',
      '"Monday, Jan 5, 2026 10:15:02 AM GMT-8",,,,,',
    ),
    { name: 'Total Fitness', additionalEmails: ['boss@fit.example'], address: '1 Elm St\nPasadena, CA 91101' },
  ],
  [
    "Stripe's customers",
    csv(
      'id,Description,Email,Name,Created (UTC),Address Line1,Address City,Address Postal Code,Address Country,Card Address City,Currency',
      'cus_Q1abc,Regular,ana@example.com,,2024-05-02 18:20,12 Elm St,Pasadena,91101,US,Glendale,usd',
    ),
    { name: 'ana@example.com', externalId: 'cus_Q1abc', postalAddress: { lines: ['12 Elm St'], city: 'Pasadena' } },
  ],
  [
    'a German list',
    csv(
      'Kd-Nr.;Firma;Vorname;Name;Straße;Hausnummer;PLZ;Ort;Land;USt-IdNr.;Sprache;Zahlungsziel',
      '0042;;Eva;Müller;Ring;7a;01067;Dresden;Deutschland;DE 123 456 789;Deutsch;14 Tage netto',
    ),
    {
      name: 'Eva Müller',
      externalId: '0042',
      vatId: 'DE123456789',
      language: 'de',
      paymentTermsDays: 14,
      postalAddress: { lines: ['Ring 7a'], postalCode: '01067', city: 'Dresden', country: 'DE' },
    },
  ],
  [
    'a French list, whose address is the street',
    csv('Raison sociale;Adresse;Code postal;Ville;Pays', 'Dupont SARL;3 rue Haute;1000;Bruxelles;Belgique'),
    { address: null, postalAddress: { lines: ['3 rue Haute'], postalCode: '1000', city: 'Bruxelles', country: 'BE' } },
  ],
  [
    'a Dutch list without countries, and with a national tax number',
    csv('Naam;Adres;Postcode;Plaats;Btw-nummer', "'t Hoekje;Dam 1;1012 JS;Amsterdam;123456789B01"),
    { name: "'t Hoekje", address: 'Dam 1\n1012 JS Amsterdam', postalAddress: null, taxId: '123456789B01' },
  ],
  [
    'a Spanish list',
    csv('Razón social,NIF,Correo', 'Sol SL,B12345678,-'),
    { name: 'Sol SL', taxId: 'B12345678', email: null },
  ],
  [
    'an Italian list',
    csv('Nome;Cognome;Città;Nazione', 'Ada;Neri;Berna;Svizzera'),
    { name: 'Ada Neri', postalAddress: { country: 'CH' } },
  ],
  ['only names', csv('Name', 'Acme'), { name: 'Acme' }],
])('reads %s', async (_name, file, customer) => {
  await files.import(file);
  expect(await stored()).toMatchObject([customer]);
  expect(await files.import(file)).toMatchObject({ added: 0, known: 1 });
});

test('a country can be given for addresses without one, and an encoding for a file that is not UTF-8', async () => {
  const file = Buffer.from(csv('Name;Ort', 'Müller;Köln'), 'latin1');
  expect((await files.preview(file)).problems).toMatchObject([{ field: ['encoding'] }]);
  await files.import(file, { encoding: 'windows-1252', country: 'de' });
  expect(await stored()).toMatchObject([{ name: 'Müller', postalAddress: { city: 'Köln', country: 'DE' } }]);
});

test.each(['', '?spreadsheet=de-DE'])('our own export%s imports again with every field', async (parameters) => {
  const old = await world.newFirm();
  const { id } = await old.customer({
    name: '=HYPERLINK("x"), Ltd',
    email: 'a@example.com',
    additionalEmails: ['b@example.com', 'c@example.com'],
    address: '+ Annex\nSomewhere; else',
    postalAddress: {
      lines: ['-1 Low Road', 'Back door'],
      postalCode: '01067',
      city: 'Dresden',
      region: 'SN',
      country: 'DE',
    },
    taxId: '12/345/67890',
    vatId: 'DE123456789',
    registrationId: '000123',
    electronicAddress: '9930:DE123456789',
    language: 'de-CH',
    currency: 'CHF',
    taxCategory: 'REVERSE_CHARGE',
    paymentTermsDays: 0,
    buyerReference: '04011000-12345-67',
    eInvoiceFormat: 'FACTUR_X',
    externalId: '@12345678901234567890',
    metadata: { tier: 'gold', seats: [1, 2] },
  });
  await old.mutate('archiveCustomer', { customerId: id });
  for (const name of ["'quoted", 'Twin', 'Twin']) await old.customer({ name });
  await old.customer({ name: 'Free text', address: 'One line' });
  const exported = async (of: Firm, query = '') =>
    Buffer.from(await (await of.fetch(`/exports/customers.csv${query}`)).arrayBuffer());
  const contents = async (of: Firm) =>
    parse<Reply>(await exported(of), { columns: true }).map((row) => ({
      ...row,
      id: '',
      created_at: '',
      archived_at: Boolean(row.archived_at),
    }));
  const file = await exported(old, parameters);

  expect(await files.import(file)).toMatchObject({ added: 5 });
  expect(await contents(firm)).toEqual(await contents(old));
  expect((await contents(firm))[0]).toMatchObject({ e_invoice_format: 'FACTUR_X', archived_at: true });
  expect(await files.import(file)).toMatchObject({ added: 0, known: 5 });
  expect(await new Files(old, 'CUSTOMERS').import(file)).toMatchObject({ added: 0, known: 5 });
});

test('every bad row is named, and the others are imported only on request', async () => {
  await firm.customer({ name: 'Typed In', email: 'old@example.com' });
  const file = csv(
    'Customer number,Name,Email,Country,Terms',
    '1,Good,,,',
    '2,"Two\nlines",not an address,,',
    '3,Lost,,Atlantis,',
    '1,Again,,,',
    ',typed  in,new@example.com,,',
    '4,,,,',
    '1.23457E+11,Long,,,',
    '5,Slow,,,some day',
    '6,Comma, Inc,,,,x',
  );
  expect(await files.refusals(file)).toEqual([
    expect.stringMatching(/^Line 3 \(Two lines\): email must be one address.* The file has "not an address"/),
    expect.stringMatching(/^Line 5 \(Lost\): "Atlantis" in column 4 \("Country"\) is not a country/),
    expect.stringMatching(/^Line 6 \(Again\): The customer number "1" is also in line 2/),
    expect.stringMatching(/^Line 7 .*Email is "old@example.com" here and "new@example.com" in the file/),
    'Line 8: It has no name.',
    expect.stringMatching(/^Line 9 .*has lost digits in a spreadsheet/),
    expect.stringMatching(/^Line 10 .*is not a number of days/),
    expect.stringMatching(/^Line 11 .*It has 7 cells/),
  ]);

  const { id, added, bad } = await files.import(file, { skipsBadRows: true });
  expect({ added, bad }).toEqual({ added: 1, bad: 8 });
  expect((await firm.read('SpreadsheetImport', id, 'problems { message }')).problems).toHaveLength(8);
  expect(await stored()).toMatchObject([{ name: 'Good' }, { name: 'Typed In', email: 'old@example.com' }]);
});

test('a file that is resaved, reordered and extended adds only its new rows', async () => {
  await files.import(csv('Name,Email,No,Zip,City', 'Acme,,007,01067,Dresden', 'Jo Smith,jo@example.com,,,'), {
    country: 'DE',
  });
  const later = csv(
    'No;NAME;E-Mail;Zip;City',
    ';Jo Smith;other@example.com;;',
    ';JO SMITH;Jo@example.com;;',
    '7;Acme;;1067;Dresden',
  );
  expect(await files.import(later, { country: 'DE' })).toMatchObject({ added: 1, known: 2 });
  expect(await stored()).toHaveLength(3);
});

test('a row is recognised after its customer was renamed here, and the difference is told', async () => {
  const file = csv('Name,Email', 'Acme,a@example.com');
  await files.import(file);
  const [{ id }] = await firm.list('customers');
  await firm.mutate('updateCustomer', { customerId: id, name: 'Acme Group' });
  expect((await files.preview(file)).rows).toMatchObject([
    { outcome: 'KNOWN', message: expect.stringContaining('Name is "Acme Group" here and "Acme" in the file') },
  ]);
  expect(await files.import(file)).toMatchObject({ added: 0, known: 1 });
});

test('a column under an unknown heading is asked for, and can be chosen', async () => {
  const file = csv('Who,Email', 'Acme,a@example.com');
  expect(await files.refusals(file)).toEqual([expect.stringContaining('Which column is "Name"?')]);
  await files.import(file, { layout: { headerLine: 1, columns: [{ number: 1, field: 'name' }] } });
  expect(await stored()).toMatchObject([{ name: 'Acme', email: 'a@example.com' }]);
});

test("another tenant's upload is not found, and a file without rows is refused", async () => {
  const { uploadId } = await new Files(await world.newFirm(), 'CUSTOMERS').input(csv('Name', 'Theirs'));
  expect(await firm.refusal('importSpreadsheet', { kind: 'CUSTOMERS', uploadId })).toBe('NOT_FOUND');
  expect(await files.refusals(csv('Name,Email'))).toEqual(['The file has no rows below its headings.']);
});

import type { Table, TableField } from '../../spreadsheets/table';
import {
  BUYER_REFERENCE,
  COMPANIES,
  CURRENCY,
  CUSTOMER_NAMES,
  CUSTOMER_NUMBERS,
  CUSTOMERS,
  EMAILS,
  NAMES,
  TAX_CATEGORY,
  TERMS,
} from '../shared-fields';

function text(label: string, ...headings: string[]): TableField {
  return { label, kind: 'text', headings };
}

/** Xero's postal address begins with PO, and QuickBooks' and Stripe's with "billing" or "address". */
function addressPart(label: string, english: string, others: string): TableField {
  const after = (prefixes: string[]): string =>
    prefixes.flatMap((prefix) => english.split(',').map((name) => `${prefix} ${name}`)).join();
  return text(label, after(['billing', 'billing address', 'PO']), `${after(['', 'address'])}, ${others}`);
}

const numbered = (name: string): string => [1, 2, 3, 4].map((number) => `${name} ${number}`).join();

const fields = {
  name: text('Name', CUSTOMER_NAMES, CUSTOMERS, 'display name', COMPANIES),
  // Its empty lists let `name` choose first.
  otherName: text(
    'Name, if that is empty',
    '',
    '',
    '',
    '',
    NAMES,
    'account name',
    'contact name, full name',
    'contact',
    COMPANIES,
  ),
  firstName: text('First name', 'first name, given name, Vorname, prénom, voornaam'),
  lastName: text(
    'Last name',
    'last name, surname, family name, Nachname, nom de famille, apellido, apellidos, cognome, achternaam',
  ),
  externalId: text(
    'Customer number',
    'external id',
    CUSTOMER_NUMBERS,
    'account number',
    'id, number, no, nr, Nummer, code, código, codice',
  ),
  quittanceId: text('Id in Quittance', '', '', '', '', 'id'),
  email: text('Email', ...EMAILS),
  additionalEmails: { ...text('Further emails', 'additional emails, cc email, cc, email 2'), isRepeated: true },
  address: text(
    'Whole address',
    'billing address, Rechnungsadresse, adresse de facturation, dirección de facturación, factuuradres',
    'address, postal address, bill to, Adresse, Anschrift, dirección, domicilio, indirizzo, adres',
  ),
  street: {
    ...text(
      'Street',
      `address lines, address line, street, street address, billing street, Straße, Straße und Hausnummer, Straße Nr, Adresszusatz,
       rue, complément d'adresse, calle, via, straat, straat en huisnummer,
       ${['address', 'address line', 'billing address line', 'PO address line', 'street', 'bill to', 'adresse'].map(numbered).join()}`,
    ),
    isRepeated: true,
  },
  houseNumber: text('House number', 'house number, Hausnummer, Hausnr, numero civico, civico, huisnummer'),
  postalCode: addressPart(
    'Postcode',
    'postal code, postcode, zip, zip code, zip postal code',
    'billing code, PLZ, PLZ 1, Postleitzahl, code postal, CP, código postal, CAP',
  ),
  city: addressPart(
    'City',
    'city, town, town city',
    'Ort, Ort 1, Stadt, ville, localité, ciudad, localidad, población, città, comune, località, plaats, woonplaats, stad',
  ),
  region: addressPart(
    'Region',
    'region, state, province, county, state province',
    'Bundesland, Kanton, provincia, provincie',
  ),
  country: addressPart(
    'Country',
    'country, country code',
    'Land, Land 1, Ländercode, pays, país, paese, nazione, landcode',
  ),
  vatId: text(
    'VAT id',
    `vat id, vat number, vat no, vat, vat registration number, vat reg no, business vat id, USt-IdNr, USt-ID, Umsatzsteuer-ID, UID, UID-Nummer,
     numéro de TVA, n° TVA, nº TVA, n° de TVA, TVA intracommunautaire, n° TVA intracommunautaire, NIF-IVA, partita IVA, P.IVA,
     btw-nummer, btw-id, btw-nr`,
  ),
  taxId: text(
    'Tax number',
    'tax id, tax number, tax no, tax reg no, ABN, EIN, Steuernummer, NIF, CIF, NIF/CIF, codice fiscale',
  ),
  registrationId: text(
    'Registration number',
    'registration id, registration number, company number, Handelsregisternummer, SIRET, numero REA, KvK-nummer, KvK',
    'SIREN',
  ),
  electronicAddress: text('Electronic address', 'electronic address, Peppol id'),
  language: text('Language', 'language, Sprache, langue, idioma, lingua, taal'),
  currency: CURRENCY,
  taxCategory: TAX_CATEGORY,
  paymentTermsDays: TERMS,
  buyerReference: BUYER_REFERENCE,
  eInvoiceFormat: text('E-invoice format', 'e-invoice format'),
  archived: text('Archived', 'archived at, archived, archiviert, archivé, archivado, archiviato, gearchiveerd'),
  metadata: text('Metadata, as JSON', 'metadata'),
};

export type CustomerField = keyof typeof fields;

export const CUSTOMER_TABLE: Table<CustomerField> = {
  fields,
  completeMapping(mapping) {
    const [other] = mapping.columnsOf('otherName');
    if (other?.decidedBy === 'heading') {
      // "Vorname, Name" and "Prénom, Nom" end in the last name, and "Nome, Cognome" begins with the first.
      const isPart = mapping.has('firstName') !== mapping.has('lastName') && /^n\p{L}+$/iu.test(other.heading);
      if (isPart) mapping.infer(mapping.has('firstName') ? 'lastName' : 'firstName', other);
      else if (!mapping.has('name')) mapping.infer('name', other);
    }
    if (!mapping.has('otherName') && !mapping.has('lastName')) mapping.require('name');
  },
};

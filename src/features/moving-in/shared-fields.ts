// The headings that several kinds of file have. Each list has English, German, French, Spanish, Italian and Dutch ones.
import type { TableField } from '../spreadsheets/table';

export const CUSTOMER_NUMBERS = `customer id, customer number, customer no, customer nr, customer code, customer ref, client id,
  client number, client no, client code, contact id, Kundennummer, Kunden-Nr, Kd-Nr, Debitorennummer, Debitor-Nr, code client,
  numéro client, n° client, nº client, n° de client, numéro de client, référence client, código de cliente, código cliente,
  número de cliente, nº cliente, id cliente, codice cliente, numero cliente, klantnummer, klantnr, debiteurnummer,
  debiteurennummer, relatiecode, relatienummer, A/C, account reference`;

export const CUSTOMER_NAMES = `customer name, customer display name, customer full name, client name, Kundenname, nom du client,
  nom client, nombre del cliente, nombre cliente, nome cliente, nome del cliente, klantnaam, naam klant`;
export const CUSTOMERS = 'customer, client, debtor, Kunde, Debitor, cliente, klant, debiteur, relatie';
export const COMPANIES = `company, company name, business name, organisation, organization, organisation name, organization name,
  Firma, Firmenname, Unternehmen, société, raison sociale, entreprise, empresa, razón social, ragione sociale, azienda,
  denominazione, bedrijf, bedrijfsnaam`;
export const NAMES = 'name, nom, nombre, nome, naam';

export const EMAILS = [
  `billing email, invoice email, customer email, client email, Rechnungs-E-Mail, email de facturation`,
  `email, email address, main email, primary email, emailID, mail, E-Mail-Adresse, courriel, adresse e-mail, adresse mail,
   correo, correo electrónico, indirizzo email, posta elettronica, e-mailadres, E-Mail 1`,
];

export const CURRENCY: TableField = {
  label: 'Currency',
  kind: 'text',
  headings: ['currency, currency code, ccy, Währung, WKZ, devise, monnaie, moneda, divisa, valuta, munteenheid'],
};

export const SIDE: TableField = {
  label: 'Debit or credit',
  kind: 'text',
  // DATEV has a column for each.
  headings: ['side, Dr/Cr, D/C, debit/credit, S/H, Soll/Haben, sens, D/H, D/A, S, H'],
  isRepeated: true,
};

export const TERMS: TableField = {
  label: 'Days to pay',
  kind: 'text',
  headings: [
    'payment terms days, days to pay, Zahlungsziel, Zahlungsziel Tage, délai de paiement, plazo de pago, betalingstermijn',
    `payment terms, terms, term, Zahlungsbedingungen, conditions de paiement, condiciones de pago, termini di pagamento,
     condizioni di pagamento, betalingsvoorwaarden`,
  ],
};

export const TAX_CATEGORY: TableField = { label: 'Tax category', kind: 'text', headings: ['tax category'] };

export const BUYER_REFERENCE: TableField = {
  label: "Buyer's reference",
  kind: 'text',
  headings: ['buyer reference, Leitweg-ID, Käuferreferenz, référence acheteur'],
};

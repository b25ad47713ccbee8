import type { PostalAddress } from '../../../platform/values/party';
import type { Adjustment, EInvoiceModel, Identifier, Line, Payment, Tax, TaxTotal, TradeParty } from '../model';
import { type Element, writeXml } from './write-xml';

const NAMESPACE = 'urn:oasis:names:specification:ubl:schema:xsd';
const NAMES = {
  invoice: { root: 'Invoice', quantity: 'cbc:InvoicedQuantity' },
  creditNote: { root: 'CreditNote', quantity: 'cbc:CreditedQuantity' },
};
const VAT = { 'cbc:ID': 'VAT' };

type Money = (amount: string | null | undefined) => Element;

/** UBL 2.1. The schema fixes the order of the elements. */
export function writeUbl(model: EInvoiceModel): string {
  const { root, quantity } = NAMES[model.kind];
  const { creditedInvoice, accountingTax, totals } = model;
  const money: Money = (amount) => ({ '@currencyID': model.currency, '#text': amount });
  return writeXml({
    [root]: {
      '@xmlns': `${NAMESPACE}:${root}-2`,
      '@xmlns:cac': `${NAMESPACE}:CommonAggregateComponents-2`,
      '@xmlns:cbc': `${NAMESPACE}:CommonBasicComponents-2`,
      'cbc:CustomizationID': model.specification,
      'cbc:ProfileID': model.process,
      'cbc:ID': model.number,
      'cbc:IssueDate': model.issuedOn,
      'cbc:DueDate': model.dueOn,
      [`cbc:${root}TypeCode`]: model.typeCode,
      'cbc:Note': model.note && note(model.note),
      'cbc:DocumentCurrencyCode': model.currency,
      'cbc:TaxCurrencyCode': accountingTax?.currency,
      'cbc:BuyerReference': model.buyerReference,
      'cac:InvoicePeriod': { 'cbc:StartDate': model.period?.from, 'cbc:EndDate': model.period?.through },
      'cac:OrderReference': { 'cbc:ID': model.purchaseOrder },
      'cac:BillingReference': {
        'cac:InvoiceDocumentReference': {
          'cbc:ID': creditedInvoice?.number,
          'cbc:IssueDate': creditedInvoice?.issuedOn,
        },
      },
      'cac:AccountingSupplierParty': { 'cac:Party': party(model.seller) },
      'cac:AccountingCustomerParty': { 'cac:Party': party(model.buyer) },
      'cac:Delivery': {
        'cbc:ActualDeliveryDate': model.deliveredOn,
        'cac:DeliveryLocation': { 'cac:Address': model.deliveredTo && address(model.deliveredTo) },
      },
      'cac:PaymentMeans': model.payment && paymentMeans(model.payment),
      'cac:PaymentTerms': { 'cbc:Note': model.paymentTerms },
      'cac:AllowanceCharge': model.charges.map((charge) => ({
        ...adjustment(charge, money),
        'cac:TaxCategory': taxCategory(charge.tax),
      })),
      'cac:TaxTotal': [
        {
          'cbc:TaxAmount': money(totals.tax),
          'cac:TaxSubtotal': model.taxes.map((tax) => ({
            'cbc:TaxableAmount': money(tax.base),
            'cbc:TaxAmount': money(tax.amount),
            'cac:TaxCategory': taxCategory(tax),
          })),
        },
        { 'cbc:TaxAmount': { '@currencyID': accountingTax?.currency, '#text': accountingTax?.amount } },
      ],
      'cac:LegalMonetaryTotal': {
        'cbc:LineExtensionAmount': money(totals.lines),
        'cbc:TaxExclusiveAmount': money(totals.net),
        'cbc:TaxInclusiveAmount': money(totals.total),
        'cbc:ChargeTotalAmount': money(totals.charges),
        'cbc:PayableAmount': money(totals.total),
      },
      [`cac:${root}Line`]: model.lines.map((each) => line(each, quantity, money)),
    },
  });
}

/** Three characters between a note's first two `#` are read as its subject's code. AAI is "general information". */
function note(text: string): string {
  return /#.*#/s.test(text) ? `#AAI#${text}` : text;
}

function party({ contact, ...details }: TradeParty): Element {
  return {
    'cbc:EndpointID': identifier(details.electronicAddress),
    'cac:PartyIdentification': { 'cbc:ID': details.id },
    'cac:PostalAddress': address(details.address),
    'cac:PartyTaxScheme': [
      details.vatId && { 'cbc:CompanyID': details.vatId, 'cac:TaxScheme': VAT },
      details.taxNumber && { 'cbc:CompanyID': details.taxNumber, 'cac:TaxScheme': { 'cbc:ID': 'FC' } },
    ],
    'cac:PartyLegalEntity': { 'cbc:RegistrationName': details.name, 'cbc:CompanyID': identifier(details.registration) },
    'cac:Contact': { 'cbc:Name': contact.name, 'cbc:Telephone': contact.phone, 'cbc:ElectronicMail': contact.email },
  };
}

function identifier(value: Identifier | null): Element {
  return { '@schemeID': value?.scheme, '#text': value?.id };
}

function address({ lines, city, postalCode, region, country }: PostalAddress): Element {
  return {
    'cbc:StreetName': lines[0],
    'cbc:AdditionalStreetName': lines[1],
    'cbc:CityName': city,
    'cbc:PostalZone': postalCode,
    'cbc:CountrySubentity': region,
    'cac:AddressLine': { 'cbc:Line': lines[2] },
    'cac:Country': { 'cbc:IdentificationCode': country },
  };
}

function paymentMeans({ meansCode, reference, account }: Payment): Element {
  return {
    'cbc:PaymentMeansCode': meansCode,
    'cbc:PaymentID': reference,
    'cac:PayeeFinancialAccount': {
      'cbc:ID': account?.iban,
      'cbc:Name': account?.holder,
      'cac:FinancialInstitutionBranch': { 'cbc:ID': account?.bic },
    },
  };
}

function adjustment({ isCharge, reasonCode, reason, share, amount }: Adjustment, money: Money): Element {
  return {
    'cbc:ChargeIndicator': String(isCharge),
    'cbc:AllowanceChargeReasonCode': reasonCode,
    'cbc:AllowanceChargeReason': reason,
    'cbc:MultiplierFactorNumeric': share?.percent,
    'cbc:Amount': money(amount),
    'cbc:BaseAmount': money(share?.of),
  };
}

function taxCategory({ code, percent, exemptionCode, exemptionReason }: Tax & Partial<TaxTotal>): Element {
  return {
    'cbc:ID': code,
    'cbc:Percent': percent,
    'cbc:TaxExemptionReasonCode': exemptionCode,
    'cbc:TaxExemptionReason': exemptionReason,
    'cac:TaxScheme': VAT,
  };
}

function line(item: Line, quantityName: string, money: Money): Element {
  return {
    'cbc:ID': item.id,
    [quantityName]: { '@unitCode': item.unit, '#text': item.quantity },
    'cbc:LineExtensionAmount': money(item.net),
    'cac:AllowanceCharge': item.adjustments.map((each) => adjustment(each, money)),
    'cac:Item': {
      'cbc:Description': item.description,
      'cbc:Name': item.name,
      'cac:ClassifiedTaxCategory': taxCategory(item.tax),
    },
    'cac:Price': { 'cbc:PriceAmount': money(item.price) },
  };
}

import type { PostalAddress } from '../../../platform/values/party';
import type { Adjustment, EInvoiceModel, Identifier, Line, Payment, Tax, TaxTotal, TradeParty } from '../model';
import { type Element, writeXml } from './write-xml';

const NAMESPACE = 'urn:un:unece:uncefact:data:standard';
/** CCYYMMDD, in UNTDID 2379. */
const DATE_FORMAT = '102';

/** UN/CEFACT's Cross Industry Invoice. The schema fixes the order of the elements. */
export function writeCii(model: EInvoiceModel): string {
  return writeXml({
    'rsm:CrossIndustryInvoice': {
      '@xmlns:rsm': `${NAMESPACE}:CrossIndustryInvoice:100`,
      '@xmlns:ram': `${NAMESPACE}:ReusableAggregateBusinessInformationEntity:100`,
      '@xmlns:qdt': `${NAMESPACE}:QualifiedDataType:100`,
      '@xmlns:udt': `${NAMESPACE}:UnqualifiedDataType:100`,
      'rsm:ExchangedDocumentContext': {
        'ram:BusinessProcessSpecifiedDocumentContextParameter': { 'ram:ID': model.process },
        'ram:GuidelineSpecifiedDocumentContextParameter': { 'ram:ID': model.specification },
      },
      'rsm:ExchangedDocument': {
        'ram:ID': model.number,
        'ram:TypeCode': model.typeCode,
        'ram:IssueDateTime': date(model.issuedOn),
        'ram:IncludedNote': { 'ram:Content': model.note },
      },
      'rsm:SupplyChainTradeTransaction': {
        'ram:IncludedSupplyChainTradeLineItem': model.lines.map(line),
        'ram:ApplicableHeaderTradeAgreement': {
          'ram:BuyerReference': model.buyerReference,
          'ram:SellerTradeParty': party(model.seller),
          'ram:BuyerTradeParty': party(model.buyer),
          'ram:BuyerOrderReferencedDocument': { 'ram:IssuerAssignedID': model.purchaseOrder },
        },
        'ram:ApplicableHeaderTradeDelivery': {
          // The delivery may be neither missing nor empty, so it always names the buyer.
          'ram:ShipToTradeParty': {
            'ram:Name': model.buyer.name,
            'ram:PostalTradeAddress': model.deliveredTo && address(model.deliveredTo),
          },
          'ram:ActualDeliverySupplyChainEvent': { 'ram:OccurrenceDateTime': date(model.deliveredOn) },
        },
        'ram:ApplicableHeaderTradeSettlement': settlement(model),
      },
    },
  });
}

function settlement(model: EInvoiceModel): Element {
  const { period, creditedInvoice, accountingTax, totals } = model;
  return {
    'ram:PaymentReference': model.payment?.reference,
    'ram:TaxCurrencyCode': accountingTax?.currency,
    'ram:InvoiceCurrencyCode': model.currency,
    'ram:SpecifiedTradeSettlementPaymentMeans': model.payment && paymentMeans(model.payment),
    'ram:ApplicableTradeTax': model.taxes.map(tradeTax),
    'ram:BillingSpecifiedPeriod': { 'ram:StartDateTime': date(period?.from), 'ram:EndDateTime': date(period?.through) },
    'ram:SpecifiedTradeAllowanceCharge': model.charges.map((charge) => ({
      ...adjustment(charge),
      'ram:CategoryTradeTax': tradeTax(charge.tax),
    })),
    'ram:SpecifiedTradePaymentTerms': {
      'ram:Description': model.paymentTerms,
      'ram:DueDateDateTime': date(model.dueOn),
    },
    'ram:SpecifiedTradeSettlementHeaderMonetarySummation': {
      'ram:LineTotalAmount': totals.lines,
      'ram:ChargeTotalAmount': totals.charges,
      'ram:TaxBasisTotalAmount': totals.net,
      'ram:TaxTotalAmount': [
        { '@currencyID': model.currency, '#text': totals.tax },
        { '@currencyID': accountingTax?.currency, '#text': accountingTax?.amount },
      ],
      'ram:GrandTotalAmount': totals.total,
      'ram:DuePayableAmount': totals.total,
    },
    'ram:InvoiceReferencedDocument': {
      'ram:IssuerAssignedID': creditedInvoice?.number,
      'ram:FormattedIssueDateTime': date(creditedInvoice?.issuedOn, 'qdt'),
    },
  };
}

function date(day: string | null | undefined, prefix = 'udt'): Element {
  return { [`${prefix}:DateTimeString`]: { '@format': DATE_FORMAT, '#text': day?.replaceAll('-', '') } };
}

function party({ contact, ...details }: TradeParty): Element {
  return {
    'ram:ID': details.id,
    'ram:Name': details.name,
    'ram:SpecifiedLegalOrganization': { 'ram:ID': identifier(details.registration) },
    'ram:DefinedTradeContact': {
      'ram:PersonName': contact.name,
      'ram:TelephoneUniversalCommunication': { 'ram:CompleteNumber': contact.phone },
      'ram:EmailURIUniversalCommunication': { 'ram:URIID': contact.email },
    },
    'ram:PostalTradeAddress': address(details.address),
    'ram:URIUniversalCommunication': { 'ram:URIID': identifier(details.electronicAddress) },
    'ram:SpecifiedTaxRegistration': [
      { 'ram:ID': { '@schemeID': 'VA', '#text': details.vatId } },
      { 'ram:ID': { '@schemeID': 'FC', '#text': details.taxNumber } },
    ],
  };
}

function identifier(value: Identifier | null): Element {
  return { '@schemeID': value?.scheme, '#text': value?.id };
}

function address({ lines, city, postalCode, region, country }: PostalAddress): Element {
  return {
    'ram:PostcodeCode': postalCode,
    'ram:LineOne': lines[0],
    'ram:LineTwo': lines[1],
    'ram:LineThree': lines[2],
    'ram:CityName': city,
    'ram:CountryID': country,
    'ram:CountrySubDivisionName': region,
  };
}

function paymentMeans({ meansCode, account }: Payment): Element {
  return {
    'ram:TypeCode': meansCode,
    'ram:PayeePartyCreditorFinancialAccount': { 'ram:IBANID': account?.iban, 'ram:AccountName': account?.holder },
    'ram:PayeeSpecifiedCreditorFinancialInstitution': { 'ram:BICID': account?.bic },
  };
}

function adjustment({ isCharge, share, amount, reasonCode, reason }: Adjustment): Element {
  return {
    'ram:ChargeIndicator': { 'udt:Indicator': String(isCharge) },
    'ram:CalculationPercent': share?.percent,
    'ram:BasisAmount': share?.of,
    'ram:ActualAmount': amount,
    'ram:ReasonCode': reasonCode,
    'ram:Reason': reason,
  };
}

function tradeTax(tax: Tax & Partial<TaxTotal>): Element {
  return {
    'ram:CalculatedAmount': tax.amount,
    'ram:TypeCode': 'VAT',
    'ram:ExemptionReason': tax.exemptionReason,
    'ram:BasisAmount': tax.base,
    'ram:CategoryCode': tax.code,
    'ram:ExemptionReasonCode': tax.exemptionCode,
    'ram:RateApplicablePercent': tax.percent,
  };
}

function line(item: Line): Element {
  return {
    'ram:AssociatedDocumentLineDocument': { 'ram:LineID': item.id },
    'ram:SpecifiedTradeProduct': { 'ram:Name': item.name, 'ram:Description': item.description },
    'ram:SpecifiedLineTradeAgreement': { 'ram:NetPriceProductTradePrice': { 'ram:ChargeAmount': item.price } },
    'ram:SpecifiedLineTradeDelivery': { 'ram:BilledQuantity': { '@unitCode': item.unit, '#text': item.quantity } },
    'ram:SpecifiedLineTradeSettlement': {
      'ram:ApplicableTradeTax': tradeTax(item.tax),
      'ram:SpecifiedTradeAllowanceCharge': item.adjustments.map(adjustment),
      'ram:SpecifiedTradeSettlementLineMonetarySummation': { 'ram:LineTotalAmount': item.net },
    },
  };
}

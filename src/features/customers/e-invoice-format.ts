export const E_INVOICE_FORMATS = {
  PEPPOL_UBL: 'Peppol BIS Billing 3.0, in UBL.',
  XRECHNUNG_UBL: 'XRechnung 3.0, in UBL.',
  FACTUR_X: 'Factur-X, also called ZUGFeRD, at the EN 16931 profile: a PDF/A-3 with CII inside.',
} as const;

export type EInvoiceFormat = keyof typeof E_INVOICE_FORMATS;

export const ALL_E_INVOICE_FORMATS = Object.keys(E_INVOICE_FORMATS) as EInvoiceFormat[];

import { present } from '../../src/platform/values/collections';
import { anOpenInvoice } from './invoices';
import type { DownloadLine, Lines } from './line';

/** What the page of the invoice with this example's name reads, when it opens and each time that it looks again. */
function pageOf(example: string): DownloadLine {
  return {
    path: '/pay/api/invoice',
    async secret(scene) {
      const reply = await scene.ask(`invoice(id: "${present(scene.examples[example])}") { paymentPageUrl }`);
      return present(/#([\w-]+)/.exec(reply)?.[1]);
    },
  };
}

export const paymentPage: Lines = {
  lines: [
    { ...pageOf('shortEInvoiceId'), label: "the customer's page" },
    { ...pageOf('longEInvoiceId'), label: "the customer's page, for 100 lines", grows: true },
    { query: 'invoices { nodes { paymentPageUrl } }', label: 'with the links to their pages' },
    { mutation: 'replacePaymentPageUrl', input: anOpenInvoice },
  ],
};

import type { Words } from './en';

export const es: Words = {
  states: {
    due: 'Pendiente',
    overdue: 'Vencida',
    confirming: 'Confirmando su pago…',
    paid: 'Pagada',
    credited: 'Abonada',
    cancelled: 'Anulada',
  },
  outcomes: {
    confirming:
      'No es necesario que vuelva a pagar. Esta página se actualizará cuando se confirme el pago. Un adeudo bancario puede tardar unos días.',
    paid: 'Gracias. No queda nada por pagar.',
    credited: 'Esta factura se ha rectificado por su importe total. No queda nada por pagar.',
    cancelled: 'Esta factura se ha anulado. Por favor, no la pague.',
  },
  pay: (amount) => `Pagar ${amount}`,
  cannotPay: 'No se ha podido abrir la página de pago. Compruebe su conexión e inténtelo de nuevo.',
  cannotDownload: 'No se ha podido descargar el archivo. Inténtelo de nuevo dentro de un minuto.',
  downloadPdf: 'Descargar PDF',
  eInvoice: 'Factura electrónica',
  payments: 'Pagos recibidos',
  receipt: 'Recibo',
  copy: 'Copiar',
  copied: 'Copiado',
  questions: '¿Tiene preguntas sobre esta factura?',
  notices: {
    invalidLink: [
      'Este enlace no funciona',
      'Puede que se haya sustituido o que no se haya copiado entero. Pida uno nuevo al remitente de la factura.',
    ],
    unreachable: ['No se ha podido cargar la factura', 'Compruebe su conexión. Esta página sigue intentándolo.'],
    thanks: ['Gracias', 'Vuelva a abrir el enlace de su factura para ver si su pago ha llegado.'],
    openAgain: ['Volver a su factura', 'Vuelva a abrir el enlace de su factura para continuar.'],
  },
};

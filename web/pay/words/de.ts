import type { Words } from './en';

export const de: Words = {
  states: {
    due: 'Offen',
    overdue: 'Überfällig',
    confirming: 'Ihre Zahlung wird bestätigt …',
    paid: 'Bezahlt',
    credited: 'Gutgeschrieben',
    cancelled: 'Storniert',
  },
  outcomes: {
    confirming:
      'Sie müssen nicht noch einmal bezahlen. Diese Seite aktualisiert sich, sobald die Zahlung bestätigt ist. Bei einer Lastschrift kann das einige Tage dauern.',
    paid: 'Vielen Dank. Es ist nichts mehr zu zahlen.',
    credited: 'Diese Rechnung wurde vollständig gutgeschrieben. Es ist nichts mehr zu zahlen.',
    cancelled: 'Diese Rechnung wurde storniert. Bitte bezahlen Sie sie nicht.',
  },
  pay: (amount) => `${amount} bezahlen`,
  cannotPay: 'Die Zahlungsseite konnte nicht geöffnet werden. Prüfen Sie Ihre Verbindung und versuchen Sie es erneut.',
  cannotDownload: 'Die Datei konnte nicht heruntergeladen werden. Bitte versuchen Sie es in einer Minute erneut.',
  downloadPdf: 'PDF herunterladen',
  eInvoice: 'E-Rechnung',
  payments: 'Erhaltene Zahlungen',
  receipt: 'Beleg',
  copy: 'Kopieren',
  copied: 'Kopiert',
  questions: 'Fragen zu dieser Rechnung?',
  notices: {
    invalidLink: [
      'Dieser Link funktioniert nicht',
      'Er wurde vielleicht ersetzt oder nicht vollständig kopiert. Bitten Sie den Absender der Rechnung um einen neuen.',
    ],
    unreachable: [
      'Die Rechnung konnte nicht geladen werden',
      'Prüfen Sie Ihre Verbindung. Diese Seite versucht es weiter.',
    ],
    thanks: [
      'Vielen Dank',
      'Öffnen Sie den Link zu Ihrer Rechnung erneut, um zu sehen, ob Ihre Zahlung eingegangen ist.',
    ],
    openAgain: ['Zurück zu Ihrer Rechnung', 'Öffnen Sie den Link zu Ihrer Rechnung erneut, um fortzufahren.'],
  },
};

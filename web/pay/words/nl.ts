import type { Words } from './en';

export const nl: Words = {
  states: {
    due: 'Openstaand',
    overdue: 'Achterstallig',
    confirming: 'Uw betaling wordt bevestigd…',
    paid: 'Betaald',
    credited: 'Gecrediteerd',
    cancelled: 'Geannuleerd',
  },
  outcomes: {
    confirming:
      'U hoeft niet opnieuw te betalen. Deze pagina wordt bijgewerkt zodra de betaling is bevestigd. Bij een incasso kan dat enkele dagen duren.',
    paid: 'Dank u wel. Er staat niets meer open.',
    credited: 'Deze factuur is volledig gecrediteerd. Er staat niets meer open.',
    cancelled: 'Deze factuur is geannuleerd. U hoeft deze niet te betalen.',
  },
  pay: (amount) => `${amount} betalen`,
  cannotPay: 'De betaalpagina kon niet worden geopend. Controleer uw verbinding en probeer het opnieuw.',
  cannotDownload: 'Het bestand kon niet worden gedownload. Probeer het over een minuut opnieuw.',
  downloadPdf: 'Pdf downloaden',
  eInvoice: 'E-factuur',
  payments: 'Ontvangen betalingen',
  receipt: 'Betalingsbewijs',
  copy: 'Kopiëren',
  copied: 'Gekopieerd',
  questions: 'Vragen over deze factuur?',
  notices: {
    invalidLink: [
      'Deze link werkt niet',
      'De link is misschien vervangen of niet volledig gekopieerd. Vraag de afzender van de factuur om een nieuwe.',
    ],
    unreachable: ['De factuur kon niet worden geladen', 'Controleer uw verbinding. Deze pagina blijft het proberen.'],
    thanks: ['Dank u wel', 'Open de link naar uw factuur opnieuw om te zien of uw betaling is ontvangen.'],
    openAgain: ['Terug naar uw factuur', 'Open de link naar uw factuur opnieuw om verder te gaan.'],
  },
};

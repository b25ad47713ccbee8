import type { Words } from './en';

export const it: Words = {
  states: {
    due: 'Da pagare',
    overdue: 'Scaduta',
    confirming: 'Conferma del pagamento in corso…',
    paid: 'Pagata',
    credited: 'Stornata',
    cancelled: 'Annullata',
  },
  outcomes: {
    confirming:
      'Non occorre pagare di nuovo. Questa pagina si aggiorna non appena il pagamento è confermato. Per un addebito bancario possono servire alcuni giorni.',
    paid: 'Grazie. Non resta nulla da pagare.',
    credited: 'Questa fattura è stata stornata per intero. Non resta nulla da pagare.',
    cancelled: 'Questa fattura è stata annullata. La preghiamo di non pagarla.',
  },
  pay: (amount) => `Paga ${amount}`,
  cannotPay: 'Non è stato possibile aprire la pagina di pagamento. Controlli la connessione e riprovi.',
  cannotDownload: 'Non è stato possibile scaricare il file. Riprovi tra un minuto.',
  downloadPdf: 'Scarica il PDF',
  eInvoice: 'Fattura elettronica',
  payments: 'Pagamenti ricevuti',
  receipt: 'Ricevuta',
  copy: 'Copia',
  copied: 'Copiato',
  questions: 'Domande su questa fattura?',
  notices: {
    invalidLink: [
      'Questo link non funziona',
      'Potrebbe essere stato sostituito o copiato solo in parte. Ne chieda uno nuovo al mittente della fattura.',
    ],
    unreachable: [
      'Non è stato possibile caricare la fattura',
      'Controlli la connessione. Questa pagina continua a riprovare.',
    ],
    thanks: ['Grazie', 'Apra di nuovo il link della fattura per vedere se il pagamento è arrivato.'],
    openAgain: ['Torna alla fattura', 'Apra di nuovo il link della fattura per continuare.'],
  },
};

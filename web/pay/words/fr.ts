import type { Words } from './en';

export const fr: Words = {
  states: {
    due: 'À régler',
    overdue: 'En retard',
    confirming: 'Confirmation de votre paiement…',
    paid: 'Payée',
    credited: 'Créditée',
    cancelled: 'Annulée',
  },
  outcomes: {
    confirming:
      'Il est inutile de payer à nouveau. Cette page se met à jour dès que le paiement est confirmé. Pour un prélèvement, cela peut prendre quelques jours.',
    paid: 'Merci. Il ne reste rien à payer.',
    credited: 'Cette facture a fait l’objet d’un avoir total. Il ne reste rien à payer.',
    cancelled: 'Cette facture a été annulée. Merci de ne pas la régler.',
  },
  pay: (amount) => `Payer ${amount}`,
  cannotPay: 'La page de paiement n’a pas pu être ouverte. Vérifiez votre connexion, puis réessayez.',
  cannotDownload: 'Le fichier n’a pas pu être téléchargé. Veuillez réessayer dans une minute.',
  downloadPdf: 'Télécharger le PDF',
  eInvoice: 'Facture électronique',
  payments: 'Paiements reçus',
  receipt: 'Reçu',
  copy: 'Copier',
  copied: 'Copié',
  questions: 'Une question sur cette facture\u00a0?',
  notices: {
    invalidLink: [
      'Ce lien ne fonctionne pas',
      'Il a peut-être été remplacé ou copié en partie. Demandez-en un nouveau à l’expéditeur de la facture.',
    ],
    unreachable: ['La facture n’a pas pu être chargée', 'Vérifiez votre connexion. Cette page continue d’essayer.'],
    thanks: ['Merci', 'Ouvrez à nouveau le lien de votre facture pour voir si votre paiement est arrivé.'],
    openAgain: ['Retour à votre facture', 'Ouvrez à nouveau le lien de votre facture pour continuer.'],
  },
};

import type { Lines } from './line';

const ROWS = '{ nodes { type occurredAt data } }';

export const events: Lines = {
  lines: [
    { query: 'eventCursor' },
    { query: 'eventTypes' },
    { query: `events ${ROWS}` },
    { query: `events(types: ["period.closed"]) ${ROWS}`, label: 'of a type that has none' },
    { query: 'recentEvents { nodes { type data actorName subject { id } previous { data } } }' },
    { query: `recentEvents(types: ["refund.created", "credit_note.issued"]) ${ROWS}`, label: 'of rare types' },
    { query: `recentEvents(types: ["period.closed"]) ${ROWS}`, label: 'of a type that has none' },
    { query: `recentEvents(actor: "bench") ${ROWS}`, label: 'of one actor' },
    { query: `recentEvents(actor: "stripe", types: ["invoice.paid"]) ${ROWS}`, label: 'of an actor who has none' },
    { query: `recentEvents(subjectId: $invoiceId) ${ROWS}`, label: 'about one record' },
    { query: 'lastEventOfEachActor { actor actorName }' },
    { query: `invoice(id: $invoiceId) { events ${ROWS} }`, label: 'its events' },
    { query: 'operation(idempotencyKey: "never sent") { mutation }' },
  ],
};

import type { ReactNode } from 'react';
import { NOTHING } from '../ui/amount';
import { CloseButton, Dialog, DialogButtons } from '../ui/dialog';
import { Callout } from '../ui/states';
import { Table } from '../ui/table';
import { formatInstant } from '../values/dates';
import { formatMoney, type Money } from '../values/money';
import { inWords } from '../values/words';
import { type LoggedEvent, nameOfActor } from './logged-events';

type Data = Partial<Record<string, unknown>>;

/** An invoice's events leave these out while they are not set. */
const UNSET_TERMS: Data = {
  pricesIncludeTax: null,
  paymentTermsDays: null,
  buyerReference: null,
  purchaseOrder: null,
  servicePeriod: null,
};

/** The record as the event left it, beside what its last event said of the fields that differ. */
export function EventDialog({ event, onClose }: { event: LoggedEvent; onClose: () => void }): ReactNode {
  const before = fieldsOf(event.type, event.previous?.data);
  const rows = Object.entries(fieldsOf(event.type, event.data)).map(([name, value]) => ({
    name: inWords(name.replace(/[A-Z]/g, ' $&')),
    value,
    earlier: before[name],
    isChanged: name in before && JSON.stringify(before[name]) !== JSON.stringify(value),
  }));
  return (
    <Dialog
      title={inWords(event.type)}
      description={`By ${nameOfActor(event)}, ${formatInstant(event.occurredAt)}.`}
      onClose={onClose}
    >
      <Table
        label="The record at this event"
        rows={rows
          .filter(({ value, isChanged }) => isChanged || value !== null)
          .toSorted((a, b) => Number(b.isChanged) - Number(a.isChanged))}
        empty={<Callout tone="info">Only an admin can see the details of this record.</Callout>}
        columns={[
          { header: 'Field', cell: ({ name }) => name },
          {
            header: 'Value',
            kind: 'text',
            cell: ({ value, earlier, isChanged }) => (
              <>
                {shown(value)}
                {isChanged && <div className="muted">Was {shown(earlier)}</div>}
              </>
            ),
          },
        ]}
      />
      <DialogButtons>
        <CloseButton onClose={onClose} />
      </DialogButtons>
    </Dialog>
  );
}

function fieldsOf(type: string, data: unknown): Data {
  if (!data) return {};
  return type.startsWith('invoice.') ? { ...UNSET_TERMS, ...data } : data;
}

function shown(value: unknown): ReactNode {
  if (value === null || value === undefined) return NOTHING;
  if (typeof value === 'string') return value;
  return isMoney(value) ? formatMoney(value) : JSON.stringify(value);
}

/** Metadata may look like an amount, and hold anything. */
function isMoney(value: unknown): value is Money {
  const { amount, currency, ...more } = value as Data;
  if (Object.keys(more).length > 0) return false;
  return /^-?\d+(\.\d+)? [A-Z]{3}$/.test(`${String(amount)} ${String(currency)}`) && typeof amount === 'string';
}

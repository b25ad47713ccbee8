import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Values } from '../commands/command';
import { useForm } from './form-context';
import { readRows, rowNames, withRows } from './rows';

interface RowListProps {
  name: string;
  noun: string;
  blankRow: Values;
  minimum: number;
  className: string;
  children: (row: string) => ReactNode;
}

/** Rows of fields that can be added and removed. */
export function RowList({ name, noun, blankRow, minimum, className, children }: RowListProps): ReactNode {
  const { values, replace } = useForm();
  const rows = readRows(values, name);
  return (
    <div className="row-list">
      {rowNames(values, name).map((row, index) => (
        <div key={row} role="group" aria-label={`${noun} ${index + 1}`} className={`row ${className}`}>
          {children(row)}
          <button
            type="button"
            className="button quiet remove"
            aria-label={`Remove ${noun.toLowerCase()} ${index + 1}`}
            disabled={rows.length <= minimum}
            onClick={() => replace(withRows(values, name, rows.toSpliced(index, 1)))}
          >
            <Trash2 />
          </button>
        </div>
      ))}
      <button type="button" className="button" onClick={() => replace(withRows(values, name, [...rows, blankRow]))}>
        <Plus /> Add {noun.toLowerCase()}
      </button>
    </div>
  );
}

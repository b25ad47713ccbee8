import type { ReactNode } from 'react';
import type { FileChoice } from './chosen-file';
import type { Sheet } from './sheet';

/** The file's first rows, with a choice above each column of what it holds. */
export function ColumnMapping({ sheet, correct }: { sheet: Sheet; correct: FileChoice['correct'] }): ReactNode {
  const { headings, fields, rows } = sheet;
  const columns = sheet.layout.columns ?? [];

  function choose(number: number, field: string | null): void {
    const isSingle = fields.some(({ name, isRepeated }) => name === field && !isRepeated);
    const displaced = columns.filter((column) => isSingle && column.field === field && column.number !== number);
    correct({ columns: [...displaced.map((column) => ({ ...column, field: null })), { number, field }] });
  }

  return (
    <div className="table column-mapping" role="group" aria-label="Columns of the file" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">Line</th>
            {columns.map(({ number, field }) => {
              const heading = headings[number - 1] ?? '';
              const name = heading === '' ? `Column ${number}` : heading;
              return (
                <th key={number} scope="col">
                  <label>
                    <span title={name}>{name}</span>
                    <select
                      aria-label={name}
                      data-unused={!field}
                      value={field ?? ''}
                      onChange={({ target }) => choose(number, target.value || null)}
                    >
                      <option value="">Not used</option>
                      {fields.map((option) => (
                        <option key={option.name} value={option.name}>
                          {option.label}
                        </option>
                      ))}
                    </select>
                  </label>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, cells }) => (
            <tr key={line}>
              <td className="muted">{line}</td>
              {columns.map(({ number, field }) => (
                <td key={number} className={field ? undefined : 'muted'} title={cells[number - 1]}>
                  {cells[number - 1]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

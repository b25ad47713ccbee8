import type { Values } from '../commands/command';

// A list in a form: row 2's quantity is the value `lines.2.quantity`, and `lines.length` counts the rows.

/** The name of each row, such as `lines.2`. */
export function rowNames(values: Values, list: string): string[] {
  return Array.from({ length: Number(values[`${list}.length`] ?? 0) }, (_, index) => `${list}.${index}`);
}

export function readRows(values: Values, list: string): Values[] {
  const rows = rowNames(values, list).map((): Record<string, string> => ({}));
  for (const [name, value] of Object.entries(values)) {
    const [owner, index, field] = name.split('.');
    const row = owner === list ? rows[Number(index)] : undefined;
    if (row && field) row[field] = value;
  }
  return rows;
}

export function withRows(values: Values, list: string, rows: readonly Values[]): Values {
  const others = Object.entries(values).filter(([name]) => !name.startsWith(`${list}.`));
  const cells = rows.flatMap((row, index) =>
    Object.entries(row).map(([field, value]) => [`${list}.${index}.${field}`, value] as const),
  );
  return Object.fromEntries([...others, ...cells, [`${list}.length`, String(rows.length)]]);
}

import { encode } from 'uqr';

/** Dark modules that lie side by side. */
interface Run {
  x: number;
  y: number;
  length: number;
}

/** At level M, as the EPC asks. `size` is in modules, and the caller leaves room around them. */
export function encodeQr(text: string): { size: number; runs: Run[] } {
  const { data: rows, size } = encode([...Buffer.from(text)], { ecc: 'M', boostEcc: false, border: 0 });
  const runs = rows.flatMap((row, y) =>
    Array.from(row.map(Number).join('').matchAll(/1+/g), (run) => ({ x: run.index, y, length: run[0].length })),
  );
  return { size, runs };
}

import { readStatements } from '../../../src/features/banking/statements/read-statements';
import type { ReadingChoices } from '../../../src/features/banking/statements/reading';

export async function read(file: string | Buffer, choices: object = {}) {
  const upload = { mediaType: 'text/plain', content: Buffer.from(file) } as const;
  const { statements, problems, pending } = await readStatements(upload, choices as ReadingChoices);
  return {
    statements,
    pending,
    lines: statements.flatMap(({ lines }) => lines),
    problems: problems.map(({ message }) => message),
  };
}

/** The lines of a file that has no problem. */
export async function linesOf(file: string | Buffer, choices?: object) {
  const { lines, problems } = await read(file, choices);
  expect(problems).toEqual([]);
  return lines;
}

import { randomUUID } from 'node:crypto';
import { addDays, type Day } from '../../src/platform/values/dates';
import { TODAY } from '../books';
import type { Scene } from './scene';

interface Common {
  /** What tells it from other lines of the same field. */
  label?: string;
  /** Set if the job itself is ten times as large in the larger scene: its input, its file, or the records it sums. */
  grows?: true;
}

export interface MutationLine extends Common {
  mutation: string;
  /** Makes whatever one call needs, before the clock starts. A bulk mutation's input is its items. */
  input(scene: Scene): object | Promise<object>;
}

export interface QueryLine extends Common {
  /** Each `$name` stands for the scene's example of that name. */
  query: string;
}

export interface DownloadLine extends Common {
  /** It can name examples too. */
  path: string;
  /** What it presents in place of the firm's key. */
  secret?(scene: Scene): Promise<string>;
}

export type Line = MutationLine | QueryLine | DownloadLine;

/** One feature's part of the table of operations. */
export interface Lines {
  /** Adds what the skewed books lack, and names the records that lines refer to. */
  examples?(scene: Scene): Promise<Record<string, string>>;
  lines: Line[];
}

export function nameOf(line: Line): string {
  const subject =
    'mutation' in line ? line.mutation : 'path' in line ? line.path.split('?')[0] : /\w+/.exec(line.query)?.[0];
  return `\`${subject}\`${line.label ? `, ${line.label}` : ''}`;
}

/** A line for a bulk mutation, whose items are made as those of its single form. */
export function inBulk(mutation: string, label: string, input: MutationLine['input']): MutationLine {
  const item = async (scene: Scene): Promise<object> => ({ idempotencyKey: randomUUID(), input: await input(scene) });
  return { mutation, label: `50 ${label}`, grows: true, input: (scene) => scene.many(50, () => item(scene)) };
}

export function daysAgo(days: number): Day {
  return addDays(TODAY, -days);
}

/** The arguments for a period of this many days, which ended that many days ago. */
export function period(days: number, endedDaysAgo = 0): string {
  return `from: "${daysAgo(endedDaysAgo + days - 1)}", through: "${daysAgo(endedDaysAgo)}"`;
}

export function dollars(amount: string): { amount: string; currency: 'USD' } {
  return { amount, currency: 'USD' };
}

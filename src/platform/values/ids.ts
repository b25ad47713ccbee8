import { randomBytes, randomUUID } from 'node:crypto';

const TICKS_PER_MS = 256n;
const TICK_LENGTH = 10;

/** A tick later than the last one, even if the clock has gone back. */
export function nextTick(lastTick: bigint, now: Date): bigint {
  const tick = BigInt(now.getTime()) * TICKS_PER_MS;
  return tick > lastTick ? tick : lastTick + 1n;
}

/** Ids of one type sort by tick, so a primary key is also the order of creation. */
export function makeId(prefix: string, tick: bigint): string {
  return `${prefix}_${tick.toString(36).padStart(TICK_LENGTH, '0')}${randomUUID().slice(0, 8)}`;
}

export function tickOf(id: string): bigint {
  return BigInt(parseInt(bodyOf(id).slice(0, TICK_LENGTH), 36));
}

/** Short, because every row and index entry holds one. */
export function makeTenantId(): string {
  return `ten_${randomBytes(6).toString('hex').slice(1)}`;
}

export function prefixOf(id: string): string {
  return id.slice(0, id.indexOf('_'));
}

/** The id without its prefix. */
export function bodyOf(id: string): string {
  return id.slice(id.indexOf('_') + 1);
}

/** Sorts records of one type by age, oldest first. */
export function byId(left: { id: string }, right: { id: string }): number {
  return Number(left.id > right.id) - Number(left.id < right.id);
}

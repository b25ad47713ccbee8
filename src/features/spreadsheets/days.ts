// Dates as people and banks spell them.
import { getOrCreate } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import type { DateOrder } from './layout';
import { fold } from './words';

/** The day that a text means under each order that makes it one. */
export type DayReadings = Partial<Record<DateOrder, Day>>;

/** In the languages of our documents. A month is known by its name, or by three or more of its first letters. */
const MONTHS = [
  'january januar janner janvier enero gennaio januari',
  'february februar fevrier febrero febbraio februari',
  'march marz maerz mrz mars marzo maart mrt',
  'april avril abril aprile',
  'may mai mayo maggio mei',
  'june juni juin junio giugno',
  'july juli juillet julio luglio',
  'august aout agosto augustus',
  'september septembre septiembre setiembre settembre',
  'october oktober octobre octubre ottobre',
  'november novembre noviembre',
  'december dezember decembre diciembre dicembre',
].map((names) => names.split(' '));

const MAX_LENGTH = 60;
const TIME =
  /(?:T|\b)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?(?: ?(?:Z|uhr|utc|gmt|[a-z]{1,3}[sde]t)\b)?(?: ?[+-]\d\d(?::?\d\d)?)?/i;
const FILLERS = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(?:st|nd|rd|th|er)\b| del?(?= )| at\b/gi;
const IN_DIGITS = /^(\d{1,4})([./-]) ?(\d\d?)\2 ?(\d{1,4})\.?$/;
const RUN_TOGETHER = /^(\d\d)(\d\d)(\d\d)(\d\d)$/;
const WITH_NAME = /^(?:(\d{1,4})[ ./-]*(\p{L}{3,})|(\p{L}{3,})[ ./-]*(\d\d?)(?!\d))[ .,/-]*(\d{1,4})$/u;
/** Two digits of a year before this are in our century. */
const CENTURY_TURN = 70;

/** A long file has the same date in many rows. */
const recent = new Map<string, DayReadings>();
const MAX_RECENT = 2_000;

/** A time of day is left out, so the day is the one that the file shows, in whatever time zone. */
export function readDay(cell: string): Readonly<DayReadings> {
  if (cell.length > MAX_LENGTH) return {};
  if (recent.size > MAX_RECENT) recent.clear();
  return getOrCreate(recent, cell, () => readingsOf(cell));
}

function readingsOf(cell: string): DayReadings {
  const text = IN_DIGITS.test(cell) ? cell : withoutTime(cell);

  const inDigits = IN_DIGITS.exec(text);
  if (inDigits) {
    const [, first = '', mark, second = '', third = ''] = inDigits;
    if (first.length > 2) return inAnyOrder(dayOf(first, second, third));
    // Those who write dots put the day first.
    if (mark === '.') return inAnyOrder(dayOf(third, second, first));
    return byOrder(first, second, third);
  }

  const runTogether = RUN_TOGETHER.exec(text);
  if (runTogether) {
    const [, first = '', second = '', third = '', fourth = ''] = runTogether;
    const yearFirst = dayOf(first + second, third, fourth);
    return yearFirst ? inAnyOrder(yearFirst) : byOrder(first, second, third + fourth);
  }

  const [, before, nameAfter, nameBefore, after, last = ''] = WITH_NAME.exec(text) ?? [];
  const month = monthNamed(nameAfter ?? nameBefore);
  const first = before ?? after ?? '';
  return inAnyOrder(first.length > 2 ? dayOf(first, month, last) : dayOf(last, month, first));
}

export function isDay(cell: string): boolean {
  return Object.values(readDay(cell)).some(Boolean);
}

function withoutTime(cell: string): string {
  return cell
    .normalize('NFKC')
    .replace(TIME, '')
    .replace(FILLERS, '')
    .replace(/^[\s,'-]+|[\s,-]+$/g, '');
}

function byOrder(first: string, second: string, third: string): DayReadings {
  return {
    DAY_FIRST: dayOf(third, second, first),
    MONTH_FIRST: dayOf(third, first, second),
    YEAR_FIRST: third.length === 2 && second.length === 2 ? dayOf(first, second, third) : undefined,
  };
}

function inAnyOrder(day: Day | undefined): DayReadings {
  return { DAY_FIRST: day, MONTH_FIRST: day, YEAR_FIRST: day };
}

function monthNamed(name: string | undefined): string {
  if (!name) return '';
  const start = fold(name);
  const [only, ...others] = MONTHS.filter((names) => names.some((whole) => whole.startsWith(start)));
  return only && others.length === 0 ? String(MONTHS.indexOf(only) + 1) : '';
}

function dayOf(yearDigits: string, month: string, day: string): Day | undefined {
  const century = Number(yearDigits) < CENTURY_TURN ? '20' : '19';
  const year = yearDigits.length === 2 ? century + yearDigits : yearDigits;
  if (!/^(19|20)\d\d$/.test(year) || day.length > 2 || Number(month) < 1 || Number(month) > 12) return undefined;
  const daysInMonth = new Date(Date.UTC(Number(year), Number(month), 0)).getUTCDate();
  if (Number(day) < 1 || Number(day) > daysInMonth) return undefined;
  return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` as Day;
}

// A calendar that shares nothing with the server's: no Date, no Intl. Days are counted one by one, from 1 January 2000.
export interface WallDay {
  year: number;
  month: number;
  day: number;
  monthLength: number;
  /** 0 is Sunday. */
  weekday: number;
  text: string;
}

const HOUR = 3_600;
export const DAY = 24 * HOUR;
/** 1 January 2000 in Unix time. It was a Saturday. */
export const EPOCH = 946_684_800;

export const DAYS: WallDay[] = [];
for (let year = 2000; year < 2130; year++) {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].forEach((monthLength, index) => {
    for (let day = 1; day <= monthLength; day++) {
      const text = [year, index + 1, day].map((part) => String(part).padStart(2, '0')).join('-');
      DAYS.push({ year, month: index + 1, day, monthLength, weekday: (DAYS.length + 6) % 7, text });
    }
  });
}

const NUMBERS = new Map(DAYS.map(({ text }, number) => [text, number]));
export const numberOf = (text: string) => NUMBERS.get(text)!;

/** The first Sunday on or after a day of a month, and the hour from its start in UTC. */
type Change = [monthAndDay: string, hour: number];

/** As the tz database has them. Santiago's clocks change at midnight. */
export const ZONES: Record<string, { hours: number; summer?: [begins: Change, ends: Change] }> = {
  'America/New_York': {
    hours: -5,
    summer: [
      ['03-08', 7],
      ['11-01', 6],
    ],
  },
  'America/Santiago': {
    hours: -4,
    summer: [
      ['09-02', 4],
      ['04-02', 3],
    ],
  },
  'Europe/Berlin': {
    hours: 1,
    summer: [
      ['03-25', 1],
      ['10-25', 1],
    ],
  },
  'Australia/Sydney': {
    hours: 10,
    summer: [
      ['10-01', -8],
      ['04-01', -8],
    ],
  },
  'Asia/Kathmandu': { hours: 5.75 },
  'Pacific/Kiritimati': { hours: 14 },
};

/** The day that a zone's clocks show, so many seconds after the epoch. */
export function wallDayAt(zone: string, seconds: number) {
  const { hours, summer = [] } = ZONES[zone]!;
  const [begins = 0, ends = 0] = summer.map(([monthAndDay, hour]) => {
    let number = numberOf(`${DAYS[Math.floor(seconds / DAY)]!.year}-${monthAndDay}`);
    while (DAYS[number]!.weekday !== 0) number++;
    return number * DAY + hour * HOUR;
  });
  const isSummer = begins <= ends ? seconds >= begins && seconds < ends : seconds >= begins || seconds < ends;
  return Math.floor((seconds + (hours + Number(isSummer)) * HOUR) / DAY);
}

/** Whether a period begins on this day, if they are counted from `first`. */
export function beginsPeriod(number: number, first: number, interval: string, every: number) {
  if (interval === 'WEEK') return (number - first) % (7 * every) === 0;
  const [day, start] = [DAYS[number]!, DAYS[first]!];
  const months = (day.year - start.year) * 12 + day.month - start.month;
  const isTheDay = day.day === start.day || (day.day === day.monthLength && start.day > day.day);
  return isTheDay && months % (interval === 'YEAR' ? 12 * every : every) === 0;
}

import { format } from './figures';

const LABEL_WIDTH = 330;
const BAR_WIDTH = 380;
const ROW_HEIGHT = 30;

/** A bar for each rate, as SVG. */
export function chart(bars: { label: string; perSecond: number; isOurs: boolean }[]): string {
  const longest = Math.max(...bars.map((bar) => bar.perSecond));
  const rows = bars.map(({ label, perSecond, isOurs }, index) => {
    const top = 12 + index * ROW_HEIGHT;
    const width = Math.round((perSecond / longest) * BAR_WIDTH);
    return `  <text x="${LABEL_WIDTH - 10}" y="${top + 15}" text-anchor="end">${label}</text>
  <rect x="${LABEL_WIDTH}" y="${top}" width="${width}" height="21" rx="3" fill="${isOurs ? '#4f46e5' : '#a3acba'}"/>
  <text x="${LABEL_WIDTH + width + 8}" y="${top + 15}">${format(perSecond)}/s</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${LABEL_WIDTH + BAR_WIDTH + 80}" height="${bars.length * ROW_HEIGHT + 16}" font-family="sans-serif" font-size="13" fill="#1a1f36">
  <rect width="100%" height="100%" fill="#fff"/>
${rows.join('\n')}
</svg>
`;
}

import escapeHtml from 'escape-html';
import { printedSize } from '../documents/logo';
import { COLORS, type Palette, paletteOf } from '../documents/palette';
import type { Printable } from '../documents/printable';
import { splitLines } from '../documents/text';
import type { Letter, Paragraph } from './letter';

/** The logo travels in the message, so opening it fetches nothing. */
export const LOGO_CID = 'logo@quittance';

const FONT = "font:15px/1.5 -apple-system,'Segoe UI',Helvetica,Arial,sans-serif";

/** Every text is escaped, and no user's text becomes a link. Styles are inline, because mail readers drop style sheets. */
export function asHtml({ subject, paragraphs }: Letter, { language, seller, style }: Printable): string {
  const palette = paletteOf(style.accentColor);
  const parts = paragraphs.map((each) => paragraph(each, palette));
  if (style.logo) {
    const { width, height } = printedSize(style.logo);
    const size = `width="${Math.ceil(width)}" height="${Math.ceil(height)}"`;
    parts.unshift(`<p><img src="cid:${LOGO_CID}" alt="${escapeHtml(seller.name)}" ${size}></p>`);
  }
  if (style.footer !== null) {
    const look = `margin-top:28px;padding-top:12px;border-top:1px solid ${COLORS.rule};font-size:12px;color:${COLORS.muted}`;
    parts.push(`<p style="${look}">${withBreaks(style.footer)}</p>`);
  }
  return `<!doctype html>
<html lang="${escapeHtml(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${escapeHtml(subject)}</title>
</head>
<body style="margin:0;padding:16px;background:#ffffff">
<div style="max-width:600px;padding-top:12px;border-top:6px solid ${palette.accent};${FONT};color:${COLORS.ink};overflow-wrap:break-word">
${parts.join('\n')}
</div>
</body>
</html>
`;
}

function paragraph({ text, heading, standsOut, url }: Paragraph, palette: Palette): string {
  if (url) {
    const button = `display:inline-block;padding:10px 18px;border-radius:4px;background:${palette.text};color:#ffffff;font-weight:600;text-decoration:none`;
    return `<p><a href="${escapeHtml(url)}" rel="noreferrer" style="${button}">${escapeHtml(text)}</a></p>`;
  }
  const look = `padding:12px 16px;border-radius:4px;background:${palette.panel};color:${palette.text};font-weight:600`;
  const title = heading === undefined ? '' : `<strong>${escapeHtml(heading)}</strong><br>`;
  return `<p${standsOut ? ` style="${look}"` : ''}>${title}${withBreaks(text)}</p>`;
}

function withBreaks(text: string): string {
  return splitLines(text).map(escapeHtml).join('<br>');
}

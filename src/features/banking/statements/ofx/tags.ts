// OFX 1 is SGML, which leaves values unclosed. Banks also do that in OFX 2, and leave `&` bare, so no XML parser will do.
import { BadInputError } from '../../../../platform/values/errors';

const MARKUP = /<(\/?)([A-Z][\w.]{0,40}) ?\/?>|<!(\[CDATA\[|--|DOCTYPE|ENTITY)|\r\n?|\n/gi;
const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|(amp|lt|gt|quot|apos|nbsp));/gi;
const NAMED: Partial<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
/** The longest value that OFX allows in a statement has 255 characters. */
const MAX_VALUE_LENGTH = 100_000;

export interface Tag {
  /** In capitals, and after a slash if it closes. */
  name: string;
  /** The text up to the next tag. */
  value: string;
  line: number;
}

export function* tagsIn(text: string): Generator<Tag> {
  const markup = new RegExp(MARKUP);
  let tag: Tag = { name: '', value: '', line: 1 };
  let [line, from, tagAt] = [1, 0, 0];

  for (let match = markup.exec(text); match; match = markup.exec(text)) {
    const [, slash, name, special] = match;
    if (match.index - tagAt > MAX_VALUE_LENGTH) {
      throw new BadInputError(`Line ${tag.line}: The text is longer than any in OFX.`);
    }
    if (!name && !special) {
      line++;
      continue;
    }
    tag.value += decodeEntities(text.slice(from, match.index));
    if (name) {
      tag.value = tag.value.trim();
      yield tag;
      tag = { name: `${slash ?? ''}${name.toUpperCase()}`, value: '', line };
      tagAt = match.index;
    } else {
      if (/^[DE]/i.test(special ?? '')) {
        throw new BadInputError(`Line ${line}: The file has a DOCTYPE, which no bank statement has.`);
      }
      const end = text.indexOf(special === '--' ? '-->' : ']]>', markup.lastIndex);
      if (end < 0) break;
      if (special !== '--') tag.value += text.slice(markup.lastIndex, end);
      markup.lastIndex = end + 3;
    }
    from = markup.lastIndex;
  }
  yield tag;
}

function decodeEntities(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(ENTITY, (entity, decimal?: string, hex?: string, name?: string) => {
    if (name) return NAMED[name.toLowerCase()] ?? entity;
    const code = hex ? parseInt(hex, 16) : Number(decimal);
    const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return isCharacter ? String.fromCodePoint(code) : entity;
  });
}

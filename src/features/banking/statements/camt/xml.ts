// Reads XML as a tree, from which the caller takes parts as they end. So the whole tree is never in memory.
import { SaxesParser } from 'saxes';
import { BadInputError } from '../../../../platform/values/errors';
import type { Reading } from '../reading';

const CHUNK_LENGTH = 32_768;
const MAX_DEPTH = 40;
const MAX_HELD_ELEMENTS = 100_000;
/** The parser gathers a tag or a text whole. The longest that camt allows has 2,048 characters. */
const MAX_TOKEN_LENGTH = 200_000;

export class XmlElement {
  text = '';
  readonly children: XmlElement[] = [];

  constructor(
    /** Without its namespace's prefix. */
    readonly name: string,
    /** The attribute `Ccy`, which is the only one in camt. */
    readonly currency: string | undefined,
    readonly line: number,
  ) {}

  /** The elements at a path of names. */
  all(...path: string[]): XmlElement[] {
    let found: XmlElement[] = [this];
    for (const name of path) {
      const next: XmlElement[] = [];
      for (const { children } of found) for (const child of children) if (child.name === name) next.push(child);
      found = next;
    }
    return found;
  }

  first(...path: string[]): XmlElement | undefined {
    return this.all(...path)[0];
  }

  value(...path: string[]): string | undefined {
    return this.first(...path)?.text.trim() || undefined;
  }
}

/** `take` sees each element as it ends, with those around it, outermost first. If it returns true, the element is dropped. */
export async function readXml(
  text: string,
  reading: Reading,
  take: (element: XmlElement, parents: readonly XmlElement[]) => boolean,
): Promise<void> {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  const heldBefore: number[] = [];
  let held = 0;
  let lastTagAt = 0;

  function refuse(cause: string): never {
    throw new BadInputError(`Line ${parser.line}: ${cause}`);
  }
  function addText(part: string): void {
    const element = open.at(-1);
    if (element?.children.length === 0) element.text += part;
  }

  parser.on('error', ({ message }) => {
    refuse(
      `The XML is damaged or incomplete (${message.replace(/^[\d:]+ |\.$/g, '').slice(0, 80)}). Download it again.`,
    );
  });
  parser.on('doctype', () => refuse('The XML has a DOCTYPE, which no bank statement has.'));
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length >= MAX_DEPTH) refuse('The XML is nested more deeply than any bank statement.');
    if (held >= MAX_HELD_ELEMENTS) refuse('The XML has more elements here than any bank statement.');
    open.push(new XmlElement(name.slice(name.indexOf(':') + 1), attributes.Ccy, parser.line));
    heldBefore.push(held++);
    lastTagAt = parser.position;
  });
  parser.on('closetag', () => {
    const [element, before = 0] = [open.pop(), heldBefore.pop()];
    if (!element || take(element, open)) held = before;
    else open.at(-1)?.children.push(element);
  });

  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    if (start - lastTagAt > MAX_TOKEN_LENGTH) refuse('The XML has a longer tag or text than any bank statement.');
    parser.write(text.slice(start, start + CHUNK_LENGTH));
    await reading.pause();
  }
  parser.close();
}

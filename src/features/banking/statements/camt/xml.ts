// Reads XML as a tree, from which the caller takes parts as they end. So the whole tree is never in memory.
import { SaxesParser } from 'saxes';
import { getOrCreate } from '../../../../platform/values/collections';
import { BadInputError } from '../../../../platform/values/errors';
import type { Reading } from '../reading';

const CHUNK_LENGTH = 32_768;
const MAX_DEPTH = 40;
/** Of the elements that are in memory at once: their characters, and 20 for each. */
const MAX_HELD_SIZE = 1_000_000;
const ELEMENT_SIZE = 20;
/** The parser gathers a tag or a text whole. The longest that camt allows has 2,048 characters. */
const MAX_TOKEN_LENGTH = 200_000;

export class XmlElement {
  text = '';
  /** Only a leaf keeps its text. Between elements there is just indentation. */
  isLeaf = true;
  private trimmed: string | undefined;
  private children: Map<string, XmlElement[]> | undefined;

  constructor(
    /** Without its namespace's prefix. */
    readonly name: string,
    /** The attribute `Ccy`, which is the only one in camt. */
    readonly currency: string | undefined,
    readonly line: number,
  ) {}

  add(child: XmlElement): void {
    child.trimmed = child.text.trim() || undefined;
    getOrCreate((this.children ??= new Map<string, XmlElement[]>()), child.name, () => []).push(child);
  }

  /** The elements at a path of names. */
  all(name: string, ...rest: string[]): XmlElement[] {
    const [children, [next, ...more]] = [this.children?.get(name) ?? [], rest];
    return next ? children.flatMap((child) => child.all(next, ...more)) : [...children];
  }

  /** Follows the first element of each name. */
  first(...path: string[]): XmlElement | undefined {
    return path.reduce<XmlElement | undefined>((element, name) => element?.children?.get(name)?.[0], this);
  }

  value(...path: string[]): string | undefined {
    return this.first(...path)?.trimmed;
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
    if (!element?.isLeaf) return;
    element.text += part;
    held += part.length;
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
    if (held > MAX_HELD_SIZE) refuse('The XML has more in one entry or header than any bank statement.');
    open.push(new XmlElement(name.slice(name.indexOf(':') + 1), attributes.Ccy, parser.line));
    heldBefore.push(held);
    held += ELEMENT_SIZE;
    const parent = open.at(-2);
    if (parent) parent.isLeaf = false;
    lastTagAt = parser.position;
  });
  parser.on('closetag', () => {
    const [element, before = 0] = [open.pop(), heldBefore.pop()];
    if (!element || take(element, open)) held = before;
    else open.at(-1)?.add(element);
  });

  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    if (start - lastTagAt > MAX_TOKEN_LENGTH) refuse('The XML has a longer tag or text than any bank statement.');
    parser.write(text.slice(start, start + CHUNK_LENGTH));
    await reading.pause();
  }
  parser.close();
}

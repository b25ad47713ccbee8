export type Child = Node | string | false | null;

const shown = new Map<string, string>();

/** A string becomes a text node, so nothing that the firm or its customer typed is read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...given(children));
  return made;
}

export function svgElement(tag: string, attributes: Record<string, string>, ...children: Node[]): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}.`);
  return found;
}

/** Fills an element of index.html. If it would look the same it is left alone, with its focus and its selection. */
export function fill(id: string, ...children: Child[]): void {
  const next = element('div', {}, ...children);
  if (shown.get(id) === next.innerHTML) return;
  shown.set(id, next.innerHTML);
  byId(id).replaceChildren(...next.childNodes);
}

function given(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== null);
}

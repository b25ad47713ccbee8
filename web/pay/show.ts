import type { Fact, HowToPay, PageView } from '../../src/features/payment-page/view';
import { byId, type Child, element, fill, svgElement } from './dom';
import { languageAmong, type Words, wordsIn } from './words';

export type Problem = 'cannotPay' | 'cannotDownload';

/** What the page shows besides what the server said. */
interface Activity {
  logoUrl?: string;
  isPaying: boolean;
  problem?: Problem;
  download: (path: string) => void;
}

/** A reader needs this many modules of white around a QR code. */
const CODE_MARGIN = 4;
const COPIED_MS = 2_000;

export function showInvoice(view: PageView, { logoUrl, isPaying, problem, download }: Activity): void {
  const { seller, state, amountDue } = view;
  const words = wordsIn(view.language);
  const fileButton = (label: string, path: string, ariaLabel: string | null = null): HTMLElement =>
    element('button', { type: 'button', value: path, ariaLabel, onclick: () => download(path) }, label);

  setUp(view.language, `${view.title} · ${seller.name}`);
  for (const [name, color] of Object.entries(view.colors)) document.body.style.setProperty(`--${name}`, color);
  fill('seller', logoUrl ? element('img', { src: logoUrl, alt: '' }) : null, element('bdi', {}, seller.name));
  fill('title', view.title);
  fill('status', element('span', { className: state }, words.states[state]));
  fill(
    'headline',
    state === 'due' || state === 'overdue'
      ? element('p', { className: 'amount' }, element('span', {}, amountDue[0]), element('strong', {}, amountDue[1]))
      : element('p', { className: 'outcome' }, words.outcomes[state]),
  );
  Object.assign(byId('pay'), { hidden: !view.canPayOnline, ariaDisabled: String(isPaying) });
  fill('pay', words.pay(amountDue[1]));
  showProblem(problem && (problem !== 'cannotPay' || view.canPayOnline) ? words[problem] : null);
  fill(
    'invoice',
    factList(view.facts),
    element(
      'div',
      { className: 'files' },
      fileButton(words.downloadPdf, 'invoice.pdf'),
      ...view.eInvoices.map(({ format, path }) => fileButton(`${words.eInvoice} (${format})`, path)),
    ),
  );
  fill('how-to-pay', ...(view.howToPay ? howToPay(view.howToPay, words) : []));

  const payments = view.payments.map(({ receivedOn, amount, receiptPath }) =>
    element(
      'li',
      {},
      element('p', {}, element('strong', {}, amount), element('span', {}, receivedOn)),
      fileButton(words.receipt, receiptPath, `${words.receipt}: ${amount}, ${receivedOn}`),
    ),
  );
  fill('payments', ...(payments.length > 0 ? [element('h2', {}, words.payments), element('ul', {}, ...payments)] : []));
  fill('contact', ...(seller.email ? [`${words.questions} `, mailLink(seller.email)] : []));
}

/** In place of the invoice, of which nothing stays on the page. */
export function showNotice(
  notice: keyof Words['notices'],
  language: string = languageAmong(navigator.languages),
): void {
  const [title, text] = wordsIn(language).notices[notice];
  setUp(language, title);
  for (const id of ['seller', 'status', 'pay', 'problem', 'invoice', 'how-to-pay', 'payments', 'contact']) fill(id);
  byId('pay').hidden = true;
  fill('title', title);
  fill('headline', element('p', { className: 'outcome' }, text));
}

function setUp(language: string, title: string): void {
  document.documentElement.lang = language;
  document.title = title;
  document.querySelector('main')?.removeAttribute('aria-busy');
}

/** On a phone, the button that failed may be a screen further down. */
function showProblem(text: string | null): void {
  const isNew = text !== null && byId('problem').textContent !== text;
  fill('problem', text);
  if (isNew) byId('problem').scrollIntoView({ block: 'nearest' });
}

function howToPay({ heading, transfer, instructions, code }: HowToPay, words: Words): Child[] {
  const details = element(
    'div',
    {},
    transfer.length > 0 && factList(transfer, (fact) => isSecureContext && copyButton(fact, words)),
    instructions !== null && element('p', { className: 'instructions', dir: 'auto' }, instructions),
  );
  return [element('h2', {}, heading), element('div', { className: 'transfer' }, details, code && qrCode(code))];
}

function factList(facts: Fact[], control: (fact: Fact) => Child = () => null): HTMLElement {
  const rows = facts.map((fact) =>
    element('div', {}, element('dt', {}, fact[0]), element('dd', {}, element('bdi', {}, fact[1]), control(fact))),
  );
  return element('dl', {}, ...rows);
}

/** Nobody can scan the phone that they are reading on. */
function copyButton([label, value]: Fact, words: Words): HTMLElement {
  // A bank's form may have no room for the spaces.
  const text = label === 'IBAN' ? value.replaceAll(' ', '') : value;
  const button = element('button', { type: 'button', ariaLabel: `${words.copy}: ${label}` }, words.copy);
  button.addEventListener('click', () => {
    navigator.clipboard.writeText(text).then(
      () => {
        button.textContent = words.copied;
        setTimeout(() => (button.textContent = words.copy), COPIED_MS);
      },
      () => getSelection()?.selectAllChildren(button.previousElementSibling ?? button),
    );
  });
  return button;
}

function qrCode({ caption, size, path }: NonNullable<HowToPay['code']>): HTMLElement {
  const side = size + 2 * CODE_MARGIN;
  const viewBox = [-CODE_MARGIN, -CODE_MARGIN, side, side].join(' ');
  const code = svgElement('svg', { viewBox, 'aria-hidden': 'true' }, svgElement('path', { d: path }));
  return element('figure', {}, code, element('figcaption', {}, caption));
}

function mailLink(address: string): HTMLElement {
  return element('a', { href: `mailto:${address.split('@').map(encodeURIComponent).join('@')}` }, address);
}

import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import type { Printable } from '../../src/features/documents/printable';
import { printer } from '../../src/features/documents/printer';
import { UnavailableError } from '../../src/platform/values/errors';
import { pdfPages, pdfText, pdfWords } from './pdf-text';
import { creditNote, invoice, line, tax } from './printables';

const print = async (printable: Printable, tenantId = 'tenant') =>
  (await printer.print(tenantId, () => Promise.resolve(printable))).pdf;
const billedTo = (name: string) => invoice({ buyer: { name, address: null, taxId: null, email: null } });
const backwards = (word: string) => [...word].reverse().join('');

describe('a PDF', () => {
  it('shows both parties, the lines, tax by rate, what is due and how to pay', async () => {
    const text = pdfText(await print(invoice()));
    for (const expected of [
      'Harbour Studio Ltd',
      'Bristol BS1 4DB',
      'Tax ID: GB123456789',
      'Müller & Söhne GmbH',
      'Tax ID: DE987654321',
      'Issue date 4 March 2026',
      'Due date 3 April 2026',
      'Design of the spring catalogue 1 1,500.00 18% 1,500.00',
      'Platform fee 1.5% 22.50',
      'Tax 18% on 1,522.50 274.05',
      'Total EUR 1,796.55',
      'Paid -500.00',
      'Amount due EUR 1,296.55',
      'IBAN GB33 BUKB 2020 1555 5555 55',
    ]) {
      expect(text).toContain(expected);
    }
    expect(text).not.toMatch(/DRAFT|CANCELLED|Discount/);
  });

  it("has the seller's name and the number as text in both kinds of metadata", async () => {
    const [name, number] = ['Smith & Sons <AT&amp;T>', '<1>&\u0001x'];
    const input = await print(invoice({ number, seller: { ...invoice().seller, name } }));
    expect(execFileSync('pdfinfo', ['-'], { input }).toString()).toContain(name);
    const readXmp = `import json, sys, xml.etree.ElementTree as xml
print(json.dumps([item.text for item in xml.fromstring(sys.stdin.read().strip()).findall('.//{*}li')]))`;
    const xmp = execFileSync('pdfinfo', ['-meta', '-'], { input });
    const items = execFileSync('python3', ['-X', 'utf8', '-c', readXmp], { input: xmp }).toString();
    expect(JSON.parse(items)).toEqual(['Invoice <1>& x', name]);
  });

  it('names the invoice and the reason on a credit note', async () => {
    const text = pdfText(await print(creditNote()));
    expect(text).toContain('Credit note CN-000007');
    expect(text).toContain('For invoice INV-000042');
    expect(text).toContain('Total credited EUR 1,796.55');
    expect(text).toContain('The order was withdrawn.');
    expect(text).not.toMatch(/Quantity|Amount due/);
  });

  it('carries 500 lines, some of 1,000 characters, over numbered pages with their headings, and loses no word', async () => {
    const lines = Array.from({ length: 500 }, (_, n) =>
      line(`first${n} ${'filler '.repeat(n % 10 === 0 ? 140 : 0)}last${n}`),
    );
    const pages = pdfPages(await print(invoice({ lines })));

    const text = pages.join('');
    expect(text.match(/(first|last)\d+/g)).toEqual(lines.flatMap((_, n) => [`first${n}`, `last${n}`]));
    expect(text.match(/filler/g)).toHaveLength(50 * 140);
    for (const [index, page] of pages.entries()) {
      expect(page).toContain(`Page ${index + 1} of ${pages.length}`);
      if (page.includes('filler')) expect(page).toContain('Description');
    }
  });

  it('takes the headings along when a tall first row moves to the next page', async () => {
    const buyer = { ...invoice().buyer, address: 'street\n'.repeat(32) };
    const [first, second] = pdfPages(await print(invoice({ buyer, lines: [line('item\n'.repeat(14))] })));
    expect(first).not.toMatch(/Description|item/);
    expect(second).toMatch(/Description[^]*item/);
  });

  it('keeps huge figures whole, and everything inside the margins', async () => {
    const huge = '9999999999999999.99';
    const pdf = await print(
      invoice({
        number: 'N'.repeat(64),
        buyer: { name: 'W'.repeat(255), address: 'street\n'.repeat(120), taxId: null, email: null },
        lines: [line('x'.repeat(1000), { quantity: '123456789.123456', unitPrice: huge, net: huge })],
        taxes: Array.from({ length: 60 }, (_, n) => tax({ percent: `${n}`, base: huge, amount: huge })),
      }),
    );
    expect(pdfText(pdf)).toContain('123,456,789.123456 9,999,999,999,999,999.99 18% 9,999,999,999,999,999.99');
    expect(pdfText(pdf).match(/street|Tax \d+% on/g)).toHaveLength(180);
    expect(pdfWords(pdf).filter((word) => word.left < 49 || word.right > 546 || word.bottom > 830)).toEqual([]);
  });
});

describe('scripts', () => {
  it.each([
    'Łódź Nguyễn İstanbul',
    'ООО Ромашка Ґанок',
    'Αφοί Παπαδόπουλοι',
    '北京商贸有限公司',
    '臺灣鬱金香股份有限公司',
    '株式会社さくらソフト髙橋',
    '주식회사 한빛',
    'שלום עולם',
    'شركة النور للتجارة',
    '⅜″ CO₂ ⌀ ☐ ✗ ৳ ⌖ 𝐁',
    'কৌশিক চট্টোপাধ্যায়'.normalize(),
    'ஸ்ரீ கோபால் நிறுவனம்',
    'შპს თბილისი',
    'Երևան ՍՊԸ',
    'አዲስ አበባ ንግድ',
    'ក្រុមហ៊ុន ភ្នំពេញ',
    'हिन्दी किताब',
    'తెలుగు ಕನ್ನಡ കൊച്ചി',
    'ગુજરાતી ਪੰਜਾਬੀ ଓଡିଶା ලංකා',
    'မြန်မာ ບໍລິສັດ',
  ])('%s can be copied back', async (name) => {
    expect(pdfText(await print(billedTo(name)))).toContain(name);
  });

  it('sets a mixed name in reading order, with its numbers the right way round', async () => {
    const words = pdfWords(await print(billedTo('Acme 北京 שלום 25 עולם ١٢٣ شركة')));
    const { top } = words.find((word) => word.text === 'Acme')!;
    const leftToRight = words
      .filter((word) => Math.abs(word.top - top) < 5 && word.left < 320)
      .sort((a, b) => a.left - b.left)
      .map((word) => word.text);
    expect(leftToRight).toEqual(['Acme', '北京', backwards('شركة'), '١٢٣', backwards('עולם'), '25', backwards('שלום')]);
  });

  it('wraps a right-to-left paragraph from its first word, at the top right', async () => {
    const words = pdfWords(await print(invoice({ lines: [line(`ראש ${'מילה '.repeat(40)}סוף`)] })));
    const [first, last] = ['ראש', 'סוף'].map((text) => words.find((word) => word.text === backwards(text))!);
    const middle = words.filter((word) => word.text === backwards('מילה'));
    expect(first!.top).toBeLessThan(last!.top);
    expect(first!.right).toBeCloseTo(Math.max(...middle.map((word) => word.right)), 0);
  });

  it('joins Arabic letters, unless a non-joiner stands between them', async () => {
    const width = async (name: string) => {
      const parts = pdfWords(await print(billedTo(name))).filter(({ text }) => text.includes('س'));
      return Math.max(...parts.map((part) => part.right)) - Math.min(...parts.map((part) => part.left));
    };
    expect(await width('سسس')).toBeLessThan(0.9 * (await width('س\u200cس\u200cس')));
  });

  it.each([
    ['Bengali', 'স্ত', 'সত'],
    ['Khmer', 'ក្ក', 'កក'],
    ['Myanmar', 'က္က', 'ကက'],
  ])('stacks a pair of consonants in %s', async (_, stacked, sideBySide) => {
    const words = pdfWords(await print(invoice({ lines: [line(stacked), line(sideBySide)] })));
    const [narrow, wide] = [stacked, sideBySide].map((text) => words.find((word) => word.text === text)!);
    expect(narrow!.right - narrow!.left).toBeLessThan(0.8 * (wide!.right - wide!.left));
  });

  it('keeps a letter copyable after an earlier document used it only under an accent', async () => {
    await print(billedTo('Žž Ÿÿ'));
    expect(pdfText(await print(billedTo('Zz Yy')))).toContain('Zz Yy');
  });

  it('shows a character that no font has as a placeholder', async () => {
    expect(pdfText(await print(billedTo('Acme \u{13000} Ltd')))).toContain('Acme \ufffd Ltd');
  });

  it('renders any run of letters, marks and controls', async () => {
    const southAsian = Array.from({ length: 12 }, (_, n) => 0x0900 + n * 128);
    const blocks = [0x0001, 0x0300, 0x0580, 0x0600, 0x0780, 0x1000, 0x1780, 0x2000, 0x3040, 0xfe00, 0x1f400];
    const text = fc
      .constantFrom(...blocks, ...southAsian)
      .chain((first) => fc.array(fc.integer({ min: first, max: first + 127 }), { maxLength: 200, size: 'max' }))
      .map((codePoints) => String.fromCodePoint(...codePoints));
    await fc.assert(
      fc.asyncProperty(fc.array(text, { minLength: 5, maxLength: 5 }), async (texts) => {
        const pdf = await print(invoice({ lines: texts.map((description) => line(description)) }));
        expect(pdfText(pdf)).toContain('Amount due EUR 1,296.55');
      }),
      { seed: 7, numRuns: 25 },
    );
  });
});

describe('the printer', () => {
  it('refuses a tenant whose queue is full, serves another meanwhile, and recovers', async () => {
    const queued = Array.from({ length: 32 }, () => print(invoice()));
    await expect(print(invoice())).rejects.toThrow(UnavailableError);
    expect(pdfText(await print(creditNote(), 'another'))).toContain('CN-000007');
    await Promise.all(queued);
    expect(pdfText(await print(invoice()))).toContain('INV-000042');
  });
});

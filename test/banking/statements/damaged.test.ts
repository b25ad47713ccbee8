// Any bytes give lines or a problem, and never an exception.
import fc from 'fast-check';
import { isStorable } from '../../../src/platform/values/text';
import { camt, csv, mt940, ofx } from '../files';
import { read } from './read';

const LINES = [
  {
    on: '2026-03-02',
    cents: 12_345,
    text: '166?00GUTSCHRIFT?20EREF+1?21SVWZ+INV-1?32Müller',
    name: 'Müller',
    reference: 'R1',
  },
  { on: '2026-03-13', cents: -50, text: '/EREF/2/NAME/Jansen/REMI/INV-2/OCMT/USD1,/' },
];
const PIECES = [...'<>&"\',;.:-/?\n\r\0\ufffd😀9', '&#0;', '&#xD800;', '<![CDATA[', '<!--', ':61:', '9'.repeat(30), ''];

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.oneof(fc.constantFrom(...PIECES), fc.nat())), {
  minLength: 1,
  maxLength: 4,
});

test.each(Object.entries({ camt, mt940, ofx, csv }))('a damaged file: %s', async (_, write) => {
  const sound = write(LINES, { opening: 100 });
  await fc.assert(
    fc.asyncProperty(edits, async (chosen) => {
      let text = sound;
      for (const [place, length, piece] of chosen) {
        const at = place % text.length;
        const inserted = typeof piece === 'string' ? piece : sound.slice(piece % sound.length).slice(0, 40);
        text = text.slice(0, at) + inserted + text.slice(at + length);
      }
      const { statements, lines, problems, pending } = await read(text, { currency: 'USD' });
      expect(statements.length + problems.length + pending).toBeGreaterThan(0);
      expect(lines.filter((line) => !isStorable(`${line.text}${line.counterparty}${line.bankReference}`))).toEqual([]);
    }),
    { seed: 18, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
  );
});

const STATEMENT = '<Document><BkToCstmrStmt><Stmt>';
const OPENED = ':20:1\n:25:1\n:60F:C260101EUR0,\n';

test.each([
  ['entity expansion', '<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>', 'has a DOCTYPE'],
  ['entity expansion in OFX', '<!DOCTYPE OFX [<!ENTITY b "bb">]><OFX>&b;</OFX>', 'has a DOCTYPE'],
  ['deep nesting', '<a>'.repeat(100_000), 'nested more deeply'],
  ['endless attributes', `<a ${'b="" '.repeat(100_000)}`, 'a longer tag or text'],
  ['endless elements', STATEMENT + '<a/>'.repeat(200_000), 'more in one entry'],
  ['endless texts', STATEMENT + `<a>${'a '.repeat(1_000)}</a>`.repeat(1_000), 'more in one entry'],
  ['an endless text in MT940', `${OPENED}:61:260102C1,NTRF\n:86:${'a\n'.repeat(100_000)}`, 'longer than any'],
  ['an endless text in OFX', `<OFX><MEMO>${'a\n'.repeat(100_000)}`, 'longer than any'],
  ['too many lines', `<OFX><STMTRS>${'<STMTTRNP>'.repeat(250_002)}`, 'may hold 250,000 lines'],
  ['too many statements', `<OFX>${'<STMTRS><CURDEF>EUR</STMTRS>'.repeat(20_001)}`, 'may hold 20,000 statements'],
])('%s is refused', async (_, text, message) => {
  expect((await read(text)).problems).toEqual([expect.stringContaining(message)]);
});

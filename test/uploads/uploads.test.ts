import { once } from 'node:events';
import { request } from 'node:http';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { pruneUploads } from '../../src/features/uploads/retention';
import { withNewKey } from '../access/keys';
import type { Firm } from '../support/firm';
import { isDue, runOnce } from '../support/jobs';
import { useWorld } from '../support/world';
import { plain, upload, uploadLogo } from './images';

const HOUR_MS = 3_600_000;
const MIB = 2 ** 20;

let now = new Date();
const world = useWorld({ clock: () => now });
let firm: Firm;
beforeEach(async () => {
  now = new Date();
  firm = await world.newFirm();
});

const storedCount = async () => (await world.sql('SELECT FROM uploads WHERE tenant_id = $1', [firm.tenantId])).length;
const download = async (id: string) => Buffer.from(await (await firm.fetch(`/uploads/${id}`)).arrayBuffer());
const stored = async (bytes: Buffer) => sharp(await download((await upload(firm, bytes)).id));

/** A small PNG whose header claims another size. */
async function claiming(width: number, height: number) {
  const png = await plain('red').png().toBuffer();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

test('the same bytes get one id and one row in a tenant, also at once and under any Content-Type', async () => {
  const png = await plain('red').png().toBuffer();
  const types = ['image/png', 'application/json', 'text/plain', 'application/x-www-form-urlencoded'];
  const replies = await Promise.all([
    upload(firm, png),
    ...types.map((type) => upload(firm, png, { 'content-type': type })),
  ]);
  const { id } = replies[0];
  expect(replies).toEqual(Array(5).fill({ status: 200, id: expect.stringMatching(/^upl_/) }));
  expect(new Set(replies.map((reply) => reply.id)).size).toBe(1);
  expect(await storedCount()).toBe(1);
  expect(await uploadLogo(firm, 'blue')).not.toBe(id);
});

test('a text file comes back byte for byte, in any encoding', async () => {
  for (const bytes of [
    Buffer.from('Tag;Betrag\r\nMärz;1,50\r\n', 'latin1'),
    Buffer.from('\ufeffa,b\n', 'utf16le'),
    Buffer.from('\x01{1:F01BANKDEFFXXXX}{4:\r\n:20:1\r\n-}\x03'),
    Buffer.from('Date,Text\n2026-01-05,<svg onload=x>\n'),
  ]) {
    expect(await download((await upload(firm, bytes)).id)).toEqual(bytes);
  }
});

test("only the tenant's staff reads an upload, and only a writer makes one", async () => {
  const id = await uploadLogo(firm, 'red');
  const customerId = (await firm.customer()).id;
  const callers = [
    await withNewKey(firm, { role: 'WRITER' }),
    await withNewKey(firm, { role: 'READER' }),
    await withNewKey(firm, { customerId }),
    await world.newFirm(),
    firm.withKey('unknown'),
  ];
  const statuses = [];
  for (const caller of callers) {
    statuses.push([(await upload(caller, 'a,b')).status, (await caller.fetch(`/uploads/${id}`)).status]);
  }
  expect(statuses).toEqual([
    [200, 200],
    [403, 200],
    [403, 403],
    [200, 404],
    [401, 401],
  ]);
});

describe('an image', () => {
  it('is stored small, upright and without its metadata', async () => {
    const photo = plain('red', 1200, 4800).withMetadata({ orientation: 6, exif: { IFD0: { Artist: 'Someone' } } });
    const { width, height, exif, icc } = await (await stored(await photo.jpeg().toBuffer())).metadata();
    expect({ width, height, exif, icc }).toEqual({ width: 900, height: 225 });
  });

  it.each([
    ['transparent', () => plain('#00000000').png({ progressive: true })],
    ['16-bit grey', () => plain('white').toColourspace('grey16').png()],
    ['palette', () => plain('white').png({ palette: true })],
    ['CMYK', () => plain('white').toColourspace('cmyk').jpeg()],
  ])('in %s becomes opaque sRGB on white, as PDF/A needs', async (_, make) => {
    const image = await stored(await make().toBuffer());
    expect(await image.metadata()).toMatchObject({ space: 'srgb', channels: 3, depth: 'uchar', isProgressive: false });
    expect(Math.min(...(await image.raw().toBuffer()).subarray(0, 3))).toBeGreaterThan(250);
  });

  it('is stored as a JPEG if it is a photograph', async () => {
    const noise = { type: 'gaussian', mean: 128, sigma: 30 } as const;
    const photo = sharp({ create: { width: 400, height: 200, channels: 3, background: 'grey', noise } });
    expect((await (await stored(await photo.png().toBuffer())).metadata()).format).toBe('jpeg');
  });
});

test.each<[string, () => Promise<Buffer> | string, number, RegExp]>([
  ['nothing', () => '', 400, /bytes as the body/],
  ['half a PNG', async () => (await plain('red').png().toBuffer()).subarray(0, 150), 400, /damaged/],
  ['half a JPEG', async () => (await plain('red', 900, 900).jpeg().toBuffer()).subarray(0, 2_000), 400, /damaged/],
  ['a PNG with fewer rows than it says', () => claiming(300, 200), 400, /damaged/],
  ['too many pixels', () => claiming(5_000, 4_001), 400, /5000 × 4001 pixels/],
  ['too long a side', () => claiming(10_001, 1), 400, /10001 × 1 pixels/],
  ['a GIF', () => plain('red').gif().toBuffer(), 415, /not a PNG or JPEG/],
  ['an SVG', () => '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', 415, /as PNG/],
])('refuses %s, and stores nothing', async (_, make, status, message) => {
  const body = await make();
  expect(await upload(firm, body)).toMatchObject({ status, errors: [{ message: expect.stringMatching(message) }] });
  expect(await storedCount()).toBe(0);
});

test('refuses more than 25 MiB before it is sent', async () => {
  const headers = { authorization: `Bearer ${firm.apiKey}`, 'content-length': 25 * MIB + 1 };
  const sending = request(`${firm.url}/uploads`, { method: 'POST', headers }).on('error', () => undefined);
  sending.flushHeaders();
  const [response] = await once(sending, 'response');
  sending.destroy();
  expect(response.statusCode).toBe(413);
});

test('says so if the file is wrapped in a form', async () => {
  const body = new FormData();
  body.set('file', new Blob(['a,b']));
  expect(await (await firm.fetch('/uploads', { method: 'POST', body })).text()).toContain('no form around them');
});

describe("a tenant's storage", () => {
  const fill = (files: number, bytes: number) =>
    world.sql(
      `INSERT INTO uploads (tenant_id, id, media_type, content)
       SELECT $1, 'upl_' || n, 'text/plain', repeat('x', $3)::bytea FROM generate_series(1, $2) AS n`,
      [firm.tenantId, files, bytes],
    );

  it('holds 250 MiB', async () => {
    await fill(49, 5 * MIB);
    const last = 'y'.repeat(5 * MIB);
    const { id } = await upload(firm, last);
    expect(await upload(firm, 'z')).toMatchObject({
      status: 413,
      errors: [{ message: expect.stringContaining('no room') }],
    });
    expect(await upload(firm, last)).toEqual({ status: 200, id });
    expect((await upload(await world.newFirm(), 'z')).status).toBe(200);
  });

  it('holds 1,000 files, however many arrive at once', async () => {
    await fill(998, 1);
    const replies = await Promise.all([...'abcdef'].map((text) => upload(firm, text)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 413, 413, 413, 413]);
  });

  it('takes 60 uploads a minute', async () => {
    const replies = await Promise.all(Array.from({ length: 61 }, () => upload(firm, '')));
    expect(replies.filter(({ status }) => status === 429)).toHaveLength(1);
  });

  it('loses an unused file a day after it was last uploaded', async () => {
    const [old, renewed] = [(await upload(firm, 'a')).id, (await upload(firm, 'b')).id];
    now = new Date(now.getTime() + 23 * HOUR_MS);
    await upload(firm, 'b');
    expect(await isDue(world.server.services, pruneUploads, firm.tenantId)).toBe(false);

    now = new Date(now.getTime() + HOUR_MS);
    expect(await isDue(world.server.services, pruneUploads, firm.tenantId)).toBe(true);
    await runOnce(world.server.services, pruneUploads, firm.tenantId);
    expect((await firm.fetch(`/uploads/${old}`)).status).toBe(404);
    expect((await firm.fetch(`/uploads/${renewed}`)).status).toBe(200);
  });
});

test('a text file of the largest size is stored', async () => {
  expect(await upload(firm, Buffer.alloc(25 * MIB, 'a,b\n'))).toMatchObject({ id: expect.stringMatching(/^upl_/) });
});

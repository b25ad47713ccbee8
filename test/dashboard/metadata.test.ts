import { readMetadata, writeMetadata } from '../../web/src/values/metadata';

test.each([
  ['order: A-1042', { order: 'A-1042' }],
  [' order : 1042 \n\nurl: https://example.com', { order: 1042, url: 'https://example.com' }],
  ['order: "1042"\ngift: true\ntags: ["a"]', { order: '1042', gift: true, tags: ['a'] }],
  ['zip: 007\nprice: 1.50\nid: 12345678901234567890', { zip: '007', price: '1.50', id: '12345678901234567890' }],
  ['order', undefined],
  [': 1', undefined],
  ['order: 1\norder: 2', undefined],
])('typed metadata %j is %j', (text, metadata) => {
  expect(readMetadata(text)).toEqual(metadata);
});

test('metadata comes back from its form as it was', () => {
  const metadata = { 'a:b': '1', '"c"': 'true', '': '', ' d': ' two\nlines', e: { f: [1.5, null] }, g: null, h: '"i"' };
  expect(readMetadata(writeMetadata(metadata))).toEqual(metadata);
});

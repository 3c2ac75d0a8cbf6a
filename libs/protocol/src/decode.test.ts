import { decode, isCharset } from './decode';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16': (text) => utf16(text),
  'UTF-16 with a mark': (text) => utf16(`\ufeff${text}`),
  'big-endian UTF-16': (text) => utf16(text).swap16(),
  'big-endian UTF-16 with a mark': (text) => utf16(`\ufeff${text}`).swap16(),
  'Windows-1252': (text) =>
    Buffer.from(
      text.replace(/[€’“”]/g, (sign) => ({ '€': '\x80', '’': '\x92', '“': '\x93', '”': '\x94' })[sign]),
      'latin1',
    ),
};
const TEXTS = ['id\nab', 'id;name\na;Zoé', 'id;name\na;€', 'id,name\na,“D’Arcy”\n', `${'a,b\n'.repeat(70_000)}z,Zoë\n`];

test.each(Object.entries(SAVED_AS))('short and long files are read as %s', (_, save) => {
  expect(TEXTS.filter((text) => decode(save(text)) !== text)).toEqual([]);
});

test.each(['', 'BMX club\nid\na', 'id\na\n\x1a', 'id\n+AGE-', '李明 🎮'])('%j stays as it is', (text) => {
  expect(decode(Buffer.from(text))).toBe(text);
});

test('a stated charset is not second-guessed', () => {
  const bytes = Buffer.from('Zo\x8e', 'latin1');
  expect(['macintosh', 'windows-1252', 'UTF-8'].map((name) => decode(bytes, name))).toEqual(['Zoé', 'ZoŽ', 'Zo\ufffd']);
  expect(['MacIntosh', 'klingon', 'constructor'].map(isCharset)).toEqual([true, false, false]);
});

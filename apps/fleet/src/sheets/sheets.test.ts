import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { Refusal } from '@arcade/service/http/refusal';
import { readSheet } from './read';
import { writeSheet } from './write';

const read = (file) => readSheet(Buffer.from(file));
const boxesIn = (file) => read(file).map(({ box }) => box);
const utf16 = (text) => Buffer.from(text, 'utf16le');

const PLAIN = 'id,name,site,game\ndesk-1,Zoé’s €5 box,Salle 2,simon\ndesk-2,,,\n';
const TABS = PLAIN.replaceAll(',', '\t');
const BOXES = [{ id: 'desk-1', name: 'Zoé’s €5 box', site: 'Salle 2', game: 'simon' }, { id: 'desk-2' }];

test.each([
  ['plain', PLAIN],
  ['with a byte order mark and Windows line ends', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['with old Mac line ends', PLAIN.replaceAll('\n', '\r')],
  ['with semicolons', PLAIN.replaceAll(',', ';')],
  ['with tabs', TABS],
  ['with a sep= line', `sep=:\r\n${PLAIN.replaceAll(',', ':')}`],
  ['as UTF-16', utf16(`\ufeff${TABS}`)],
  ['as big-endian UTF-16', utf16(`\ufeff${TABS}`).swap16()],
  ['as UTF-16 without a mark', utf16(TABS)],
  ['as Windows-1252', Buffer.from(PLAIN.replace('’', '\x92').replace('€', '\x80'), 'latin1')],
  [
    'with a title and blank rows',
    `Class 4b, "autumn";;\n\n${PLAIN.replaceAll(',', ';').replace('\n', '\n;;;\n')};;;\n`,
  ],
  [
    'with other headings',
    'Notes,GAME, Box ID ,Site,Name\n"a, b\nc", Simon , DESK-1\u00a0,Salle 2,"Zoé’s €5\nbox"\nx,,desk-2\n',
  ],
  ['with French headings', PLAIN.replace('name,site,game', 'Nom,Site,Jeu')],
  ['with a French heading beside its English one', PLAIN.replace('game', 'game,Nom').replace('simon', 'simon,Martin')],
  ['with its header again on a second page', PLAIN.replace('desk-2', 'id,name,site,game\ndesk-2')],
  ['with a million empty rows at the end', PLAIN + ',,,\n'.repeat(1_000_000)],
])('reads a sheet saved %s', (_, file) => {
  expect(boxesIn(file)).toEqual(BOXES);
});

test('a list of ids alone is a sheet, and commas in a semicolon file are text', () => {
  expect(boxesIn('ID\na\nb')).toEqual([{ id: 'a' }, { id: 'b' }]);
  expect(boxesIn('id;name\na;Left, by the door, low')).toEqual([{ id: 'a', name: 'Left, by the door, low' }]);
});

test('rows are numbered as the spreadsheet shows them', () => {
  const rows = read('Title\n\nid,name\na,"two\nlines"\n,\nb,x\n');
  expect(rows.map(({ row }) => row)).toEqual([4, 6]);
});

test('a row that spills past the header is flawed, not cut short', () => {
  expect(read('id,name\na,Left, by the door')[0].flaw).toMatch(/more cells than the header/);
});

test('a letter that cannot be read, or an endless cell, is a flaw only in a column that is used', () => {
  const file = Buffer.from(`id,name,notes\na,H\x8el\x8fne,\nb,Bob,\x8f\nc,${'x'.repeat(1001)}`, 'latin1');
  expect(readSheet(file).map(({ flaw }) => flaw)).toEqual([
    expect.stringMatching(/name has a letter that cannot be read/),
    undefined,
    expect.stringMatching(/name is far too long/),
  ]);
  expect(readSheet(file, 'macintosh')[0]).toEqual({ row: 2, box: { id: 'a', name: 'Hélène' } });
});

test.each([
  ['', /no "id" column/],
  ['name,site\nx,y', /no "id" column/],
  ['id,name\n', /no boxes below its header in row 1/],
  ['id,name,ID\na,b,c', /Row 1 has two "id" columns/],
  ['id,name\na,b\n\nc,"open\nd,e\n', /Row 4 opens a double quote/],
  ['id,name\na,"open\nb,lost\nc,"quoted"\n', /Row 2 opens a double quote/],
  ['PK\x03\x04rest', /workbook and not CSV/],
])('refuses %j', (file, message) => {
  expect(() => read(file)).toThrow(message);
});

test('takes 10,000 rows and no more', () => {
  const sheet = (count) => `Title\nid\n${Array.from({ length: count }, (_, index) => `b${index}\n`).join('')}`;
  expect(read(sheet(10_000))).toHaveLength(10_000);
  expect(() => read(sheet(10_001))).toThrow(/over 10,000 rows/);
});

test('no exported name becomes a formula, with commas or semicolons, and each is imported as it was', () => {
  const names = fc.string({ unit: fc.constantFrom(...'=+-@;," aé1'), minLength: 1 }).map((name) => name.trim());
  fc.assert(
    fc.property(
      names.filter((name) => name !== '' && !name.includes('  ')),
      (name) => {
        const sheet = writeSheet([{ id: 'a', name, alerts: [] } as never]);
        const cells = [...parse(sheet, { bom: true }).flat(), ...sheet.split(/;"?/)];
        expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
        expect(boxesIn(sheet)).toEqual([{ id: 'a', name }]);
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});

describe('whatever the bytes', () => {
  const SEEDED = { seed: 7, numRuns: 400 };
  const CHARSETS = fc.constantFrom(undefined, undefined, 'utf-8', 'utf-16', 'macintosh', 'shift_jis');
  const PIECES = fc.constantFrom(...',;|\t"\'\r\n \0\x1b\ufeff\u2028é=', 'sep=', 'id', 'name', 'desk-1', '\nid\n');
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 })), {
    minLength: 1,
    maxLength: 4,
  });
  const mutated = fc
    .tuple(fc.constantFrom(Buffer.from(PLAIN), utf16(`\ufeff${TABS}`), Buffer.from(`sep=,\n"x"\n${PLAIN}`)), edits)
    .map(([file, changes]) =>
      changes.reduce<number[]>((bytes, [at, cut, put]) => bytes.toSpliced(at % file.length, cut, ...put), [...file]),
    );

  test.each([
    ['arbitrary', fc.uint8Array({ maxLength: 200 })],
    ['made of CSV’s own signs', fc.array(PIECES, { size: 'medium' }).map((pieces) => Buffer.from(pieces.join('')))],
    ['those of a sheet, mutated', mutated],
  ])('%s: there is a refusal, or rows in order with one line in each cell', (_, files) => {
    fc.assert(
      fc.property(files, CHARSETS, (bytes, charset) => {
        let rows;
        try {
          rows = readSheet(Uint8Array.from(bytes), charset);
        } catch (error) {
          return error instanceof Refusal && /^(The file|Row \d+|That is) .+\.$/.test(error.message);
        }
        const cells = rows.flatMap(({ box }) => Object.values(box));
        const isInOrder = rows.every(({ row }, index) => row > (rows[index - 1]?.row ?? 1));
        return rows.length > 0 && isInOrder && cells.every((cell) => /^\S(.*\S)?$/.test(cell));
      }),
      SEEDED,
    );
  });

  test('a name that is written as CSV is read back, in each encoding and with each delimiter', () => {
    const names = fc.stringMatching(/^[A-Za-z][a-zéñü,;|" ]{0,20}[a-zé]$/).filter((name) => !name.includes('  '));
    const encodings = fc.constantFrom('utf8', 'utf16le', 'latin1');
    fc.assert(
      fc.property(
        fc.array(names, { minLength: 1 }),
        fc.constantFrom(...',;|\t'),
        encodings,
        (all, delimiter, encoding) => {
          const boxes = all.map((name, index) => ({ id: `desk-${index}`, name }));
          expect(boxesIn(Buffer.from(stringify(boxes, { header: true, delimiter }), encoding))).toEqual(boxes);
        },
      ),
      SEEDED,
    );
  });
});

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Arcade, scratchFolder, startArcade } from '@arcade/testing';

const macSheet = (id) => Buffer.from(`id;name\r${id};Zo\x8e`, 'latin1');
/** Any but a line feed. */
const CONTROL = /[^\P{Cc}\n]/u;

let arcade: Arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());

async function post(body, type, query = '') {
  const headers = { authorization: `Bearer ${arcade.token}`, 'content-type': type };
  const response = await fetch(`${arcade.url}/api/boxes/import${query}`, { method: 'POST', headers, body });
  return { status: response.status, ...(await response.json()) };
}

function importFile(content, ...flags) {
  const file = join(scratchFolder(), 'class.csv');
  writeFileSync(file, content);
  return arcade.run('boxes', 'import', file, ...flags);
}

test('a dry run shows what a stated charset gives, with no token, and registers nothing', async () => {
  const type = 'text/csv; header=present; Charset="Macintosh"';
  const box = { id: 'mac-1', name: 'Zoé', site: null, game: null };
  expect(await post(macSheet('mac-1'), type, '?dryRun=true')).toEqual({ status: 200, boxes: [box] });
  expect(await post(macSheet('mac-1'), type)).toEqual({ status: 201, boxes: [{ ...box, token: expect.any(String) }] });
  expect(await post(macSheet('mac-1'), type, '?dryRun=true')).toMatchObject({ status: 409 });
});

test.each([
  ['text/csv; charset=klingon', '', 415, /no charset "klingon". Name one such as/],
  ['text/csv; charset=utf-8', '', 400, /Row 2: Its name has a letter that cannot be read/],
  ['text/csv', '?dryRun=perhaps', 400, /dryRun: must be true or false/],
])('an import as %s%s is refused', async (type, query, status, message) => {
  expect(await post(macSheet('mac-2'), type, query)).toMatchObject({ status, message: expect.stringMatching(message) });
});

test('arcade boxes import takes --dry-run and --charset', async () => {
  expect((await importFile(macSheet('mac-3'), '--dry-run')).output).toMatch(/mac-3 +ZoŽ.*would import 1/s);
  expect((await importFile(macSheet('mac-3'), '--charset', 'macintosh')).output).toMatch(/mac-3 +Zoé.*Imported 1/s);
});

test('an error writes out the escape code in an id', async () => {
  const inFile = await post('id\n\x1b[2Jx\u009b', 'text/csv');
  const inPath = await arcade.request<{ message: string }>('GET', '/api/boxes/%1b[2Jx');
  expect(inFile.message).toContain('Row 2: Box "\\u001b[2jx\\u009b"');
  expect(inFile.message + inPath.body.message).not.toMatch(CONTROL);
});

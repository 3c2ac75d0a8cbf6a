import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { runArcade, scratchFolder } from '@arcade/testing';

const ESCAPES = '\x1b]0;x\x07\u009b2J';
const WRITTEN_OUT = '\\u001b]0;x\\u0007\\u009b2J';

const server = createServer(({ url }, response) => {
  if (url.startsWith('/api/boxes.csv')) response.end(`\ufeffid\r\n${ESCAPES}\r\n`);
  else if (url.startsWith('/api/boxes?')) response.end(JSON.stringify([{ id: 'a', name: ESCAPES, alerts: [] }]));
  else response.writeHead(400).end(JSON.stringify({ message: ESCAPES }));
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close());

test.each([
  ['boxes list', WRITTEN_OUT],
  ['boxes list --csv', `\ufeffid\r\n${WRITTEN_OUT}\r\n`],
  ['boxes add a', WRITTEN_OUT],
])('arcade %s writes out the escape codes that a server sends', async (command, expected) => {
  const { output } = await runArcade(command.split(' '), { ARCADE_URL: `http://127.0.0.1:${server.address().port}` });
  expect(output).toContain(expected);
});

test('so does a command that quotes a file', async () => {
  const file = join(scratchFolder(), 'profile.json');
  writeFileSync(file, JSON.stringify({ leds: { [ESCAPES]: 4 } }));
  const { output } = await runArcade(['provision', '--wifi', 'lab', '--broker', 'mqtt://127.0.0.1', '--profile', file]);
  expect(output).toContain(`leds.${WRITTEN_OUT}: must be`);
});

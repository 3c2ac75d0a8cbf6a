import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { freePort } from './process';
import { SlowLink } from './slow-link';

test('a slow link with jitter carries everything in order, both ways, and then the end', async () => {
  const port = await freePort();
  const echo = createServer((socket) => socket.pipe(socket)).listen(port, '127.0.0.1');
  const link = await SlowLink.to(port, { roundTripMs: 20, jitterMs: 30 });
  const socket = connect({ host: '127.0.0.1', port: link.port, noDelay: true });
  await once(socket, 'connect');
  for (const letter of 'abcdefghijklmnop') await nextTurn(socket.write(letter));
  expect(await text(socket.end())).toBe('abcdefghijklmnop');
  await link.close();
  echo.close();
});

test('a connection through a slow link closes if nothing listens behind it', async () => {
  const link = await SlowLink.to(await freePort(), { roundTripMs: 20 });
  expect(await text(connect(link.port, '127.0.0.1'))).toBe('');
  await link.close();
});

import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { RawRequest } from '@arcade/testing/raw-request';
import { until } from '@arcade/testing/until';
import Fastify from 'fastify';
import { Keys } from '../access/keys';
import { silentLog } from '../log';
import { Secrets } from '../secrets';
import { limitBodies } from './bodies';

const PATIENCE_MS = 20_000;
const IMPORT = ['POST /api/boxes/import', { authorization: 'Bearer operator', 'content-type': 'text/csv' }];
const GUEST = ['POST /api/guests', {}];

const fastify = Fastify({ forceCloseConnections: true });
const longAnswer = new PassThrough();
let url, latestSocket;

beforeAll(async () => {
  const keys = new Keys(undefined, undefined, new Secrets('operator', 'secret'), silentLog);
  await keys.stop();
  limitBodies(fastify, keys);
  fastify.addContentTypeParser('text/csv', (_request, _payload, done) => done(null));
  fastify.post('/api/boxes/import', ({ raw }) => text(raw));
  fastify.post('/api/guests', () => longAnswer);
  fastify.server.on('connection', (socket) => (latestSocket = socket));
  url = await fastify.listen({ host: '127.0.0.1', port: 0 });
  jest.useFakeTimers({
    doNotFake: ['Date', 'nextTick', 'queueMicrotask', 'setImmediate', 'setTimeout', 'clearTimeout'],
  });
});
afterAll(() => fastify.close());

async function begin([line, headers], bytes) {
  const request = RawRequest.begin(url, line, { ...headers, 'content-length': bytes, expect: '100-continue' });
  await until(() => request.status);
  return request;
}

/** Sends a piece of the body, and lets time pass once it has arrived. */
async function send({ socket }, piece, thenMs) {
  socket.write(piece);
  await until(() => latestSocket.bytesRead === socket.bytesWritten);
  jest.advanceTimersByTime(thenMs);
}

async function statusAtClose(request) {
  await until(() => request.socket.closed, 5000);
  return request.status;
}

test('half a body is given up on, even if it drips', async () => {
  const request = await begin(GUEST, 9);
  await send(request, '{', PATIENCE_MS / 2);
  await send(request, ' ', PATIENCE_MS / 2);
  expect(await statusAtClose(request)).toBe(408);
});

test('so is the rest of one that was refused', async () => {
  const request = await begin(GUEST, 100_000);
  await send(request, '{', PATIENCE_MS);
  expect(await statusAtClose(request)).toBe(413);
});

test('an upload that stops is given up on', async () => {
  const request = await begin(IMPORT, 9);
  await send(request, 'id', 2 * PATIENCE_MS);
  expect(await statusAtClose(request)).toBe(408);
});

test('an upload may be slow', async () => {
  const request = await begin(IMPORT, 9);
  for (const letter of 'id\ndesk-1') await send(request, letter, PATIENCE_MS);
  await until(() => request.answer.endsWith('id\ndesk-1'));
  expect(request.status).toBe(200);
});

test('an answer may take as long as it likes', async () => {
  const request = await begin(GUEST, 2);
  await send(request, '{}', 100 * PATIENCE_MS);
  longAnswer.end('the last row');
  await until(() => request.answer.includes('the last row'));
  expect(request.status).toBe(200);
});

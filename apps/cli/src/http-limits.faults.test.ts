import { BODY_LIMITS, bodyLimitOf } from '@arcade/protocol/http/body-limits';
import { describeWith, startArcade, until } from '@arcade/testing';
import { RawRequest } from '@arcade/testing/raw-request';
import { FAKETIME, WallClock } from '@arcade/testing/wall-clock';

const HOUR_MS = 3_600_000;
const RATE_LIMIT = 60;
/** The routes that the OpenAPI document leaves out, and one that nobody has. */
const UNLISTED = [
  ...['/', '/icon.svg', '/api/openapi.json', '/api/asyncapi.json'].map((url) => ['GET', url]),
  ...['user', 'vhost', 'resource', 'topic'].map((question) => ['POST', `/internal/rabbitmq/${question}`]),
  ['POST', '/nothing'],
];

let arcade;
let visitors = 0;
/** Each has an address, and so a rate limit, of its own. */
const newVisitor = () => ({ 'x-forwarded-for': `10.0.${++visitors >> 8}.${visitors & 255}` });
const bearer = (token) => ({ authorization: `Bearer ${token}` });

function startWith(env) {
  beforeAll(async () => {
    arcade = await startArcade({ ARCADE_TRUST_PROXY: '1', ARCADE_RATE_LIMIT: String(RATE_LIMIT), ...env() });
  });
  afterAll(() => arcade.stop());
}

/** The statuses that come of asking so many times, each once and in the order in which they first came. */
async function statuses(times, path, headers) {
  const seen = new Set();
  for (let time = 0; time < times; time++) {
    const answer = await fetch(arcade.url + path, { headers });
    await answer.arrayBuffer();
    seen.add(answer.status);
  }
  return [...seen];
}

describe('what a request may cost', () => {
  let routes, halfHeaders;
  startWith(() => ({}));
  beforeAll(async () => {
    halfHeaders = new RawRequest(arcade.url);
    halfHeaders.socket.write('GET / HTTP/1.1\r\nhost: arc');
    const { paths } = await arcade.get('/api/openapi.json');
    const listed = Object.entries(paths).flatMap(([path, item]) =>
      Object.keys(item).map((method) => [method.toUpperCase(), path.replace(/\{(\w+)\}/g, ':$1')]),
    );
    routes = [...listed, ...UNLISTED];
  });

  async function statusOf(line, headers, body = '') {
    const request = RawRequest.begin(arcade.url, line, { ...newVisitor(), ...headers });
    request.socket.write(body);
    return until(() => request.status, 5000).finally(() => request.socket.destroy());
  }

  test('every route refuses a body that is announced as too large, before any of it has come', async () => {
    expect(routes).toEqual(expect.arrayContaining(BODY_LIMITS.map(({ method, url }) => [method, url])));
    const answers = routes.map(async ([method, url]) => {
      const headers = { 'content-length': bodyLimitOf(method, url).bytes + 1 };
      return `${await statusOf(`${method} ${url}`, headers)} ${method} ${url}`;
    });
    expect(await Promise.all(answers)).toEqual(routes.map(([method, url]) => `413 ${method} ${url}`));
  });

  test('every route refuses an unannounced body as soon as it is too large', async () => {
    const withBodies = routes.filter(([method]) => method !== 'GET');
    const answers = withBodies.map(async ([method, url]) => {
      const bytes = bodyLimitOf(method, url).bytes + 1;
      const type = url.endsWith('import') ? 'text/csv' : 'application/json';
      const headers = { ...bearer(arcade.token), 'content-type': type, 'transfer-encoding': 'chunked' };
      const status = await statusOf(`${method} ${url}`, headers, `${bytes.toString(16)}\r\n${' '.repeat(bytes)}`);
      return `${status} ${method} ${url}`;
    });
    expect(await Promise.all(answers)).toEqual(withBodies.map(([method, url]) => `413 ${method} ${url}`));
  });

  test.each(['PATCH /api/boxes', 'POST /api/boxes/import'])('%s refuses a stranger unread', async (line) => {
    expect(await statusOf(line, { 'content-length': 1_000_000 })).toBe(401);
  });

  test('a stranger who sends on after a refusal hears why, and is cut off', async () => {
    const request = RawRequest.begin(arcade.url, 'POST /api/guests', { 'content-length': 1e9 });
    request.socket.write(Buffer.alloc(2_000_000));
    await until(() => request.socket.readableEnded, 5000);
    request.socket.destroy();
    expect(request.answer).toContain('The body is over the 32 KiB that this route takes.');
  });

  test('the operator may patch 10,000 boxes with the longest ids', async () => {
    const ids = Array.from({ length: 10_000 }, (_, n) => String(n).padStart(23, 'a'));
    const { body } = await arcade.request('PATCH', '/api/boxes', { ids, patch: { muted: true } });
    expect(body.message).toContain(`There is no box "${ids[0]}"`);
  });

  test.each([
    ['an unknown path', `/api/${'a'.repeat(10_000)}`, undefined],
    ['a path that cannot be read', `/%${'a'.repeat(10_000)}`, undefined],
    ['a long id', `/api/matches/${'a'.repeat(10_000)}`, undefined],
    ['an unknown key', '/api/guests', { ['a'.repeat(10_000)]: 1 }],
  ])('the error for %s is short', async (_, path, body) => {
    const { status, body: error } = await arcade.request(body ? 'POST' : 'GET', path, body, null);
    expect([400, 404, 414]).toContain(status);
    expect(error.message.length).toBeLessThanOrEqual(1000);
  });

  test('a connection may ask a little ahead of its answers, but not much', async () => {
    const [modest, greedy] = [new RawRequest(arcade.url), new RawRequest(arcade.url)];
    const page = 'GET / HTTP/1.1\r\nhost: arcade\r\n\r\n';
    for (const answers of [20, 40, 60]) {
      modest.socket.write(page.repeat(20));
      await until(() => modest.answer.split('</html>').length > answers);
    }
    greedy.socket.write(page.repeat(500));
    await until(() => greedy.socket.closed, 5000);
    expect(modest.socket.closed).toBe(false);
    modest.socket.destroy();
  });

  test("over the rate limit a guest's token is no wrong guess, even once the guest has gone", async () => {
    const router = newVisitor();
    const { id, token } = await arcade.call('POST', '/api/guests', {});
    const look = (times) => statuses(times, `/api/guests/${id}`, { ...router, ...bearer(token) });
    expect(await look(RATE_LIMIT + 35)).toEqual([200, 429]);
    await arcade.call('DELETE', `/api/guests/${id}`);
    expect(await look(35)).toEqual([429]);
    expect(await statuses(1, '/api/boxes', { ...router, ...bearer(arcade.token) })).toEqual([200]);

    await statuses(30, `/api/guests/${id}`, { ...router, ...bearer('0'.repeat(32)) });
    expect(await statuses(1, '/api/boxes', { ...router, ...bearer(arcade.token) })).toEqual([429]);
  });

  test('a guess that holds its body back is barred like any other', async () => {
    const guesser = newVisitor();
    const headers = { ...guesser, ...bearer(arcade.token), 'content-length': 2, expect: '100-continue' };
    const held = RawRequest.begin(arcade.url, 'POST /api/boxes', headers);
    await until(() => held.status);
    await statuses(30, '/api/boxes', { ...guesser, ...bearer('wrong') });
    held.socket.write('{}');
    await until(() => held.status !== 100);
    held.socket.destroy();
    expect(held.status).toBe(429);
  });

  test('half of the headers is not waited for', async () => {
    await until(() => halfHeaders.socket.closed);
    expect(halfHeaders.status).toBe(408);
  });
});

describeWith([FAKETIME], 'when the date is set', () => {
  let clock;
  startWith(() => (clock = new WallClock()).env);
  afterEach(() => clock.setOffset(0));

  test.each([-HOUR_MS, 12 * 365 * 24 * HOUR_MS])('by %i ms, a bar and a rate limit keep their minute', async (ms) => {
    const [guesser, asker] = [newVisitor(), newVisitor()];
    await statuses(30, '/api/boxes', { ...guesser, ...bearer('wrong') });
    await statuses(RATE_LIMIT, '/api/guests', asker);
    clock.setOffset(ms);

    expect(await statuses(1, '/api/boxes', { ...guesser, ...bearer(arcade.token) })).toEqual([429]);
    const { status, headers } = await fetch(`${arcade.url}/api/guests`, { headers: asker });
    expect(status).toBe(429);
    expect(Number(headers.get('retry-after'))).toBeLessThanOrEqual(60);
  });
});

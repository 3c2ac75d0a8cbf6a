import { connect } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { downTopic, upTopic } from '@arcade/protocol';
import { until } from '@arcade/testing';
import fc from 'fast-check';
import mqtt from 'mqtt';
import { generate } from 'mqtt-packet';
import { LocalBus } from '../bus/local-bus';
import { silentLog } from '../log';
import { listen } from '../network';
import { Secrets } from '../secrets';
import { BoxBroker } from './box-broker';
import { createTcpServer } from './tcp-server';

const bus = new LocalBus(silentLog);
const registry = {
  logIn: async (id, token) => id !== 'nobody' && token !== 'wrong',
  get: (id) => (id === 'nobody' ? undefined : { suspendedUntil: null }),
  onChange() {},
};
const log = { warn: jest.fn() };
const broker = new BoxBroker(bus, registry, new Secrets('admin', 'fleet'), log);
const served = [];
const server = createTcpServer((socket) => broker.handle(served[served.push(socket) - 1]));
let port;

beforeAll(async () => {
  // Only aedes's rounds and the wall clock are in the tests' hands.
  const real = ['hrtime', 'nextTick', 'performance', 'queueMicrotask', 'setImmediate', 'clearImmediate'];
  jest.useFakeTimers({ doNotFake: [...real, 'setTimeout', 'clearTimeout'] });
  await broker.start();
  port = await listen(server, '127.0.0.1', 0, 'mqttPort');
});
afterAll(async () => {
  await broker.close();
  server.close();
});

const logIn = (username, options) =>
  mqtt.connectAsync(`mqtt://127.0.0.1:${port}`, { username, reconnectPeriod: 0, ...options });
const connectPacket = (id) => generate({ cmd: 'connect', clientId: id, username: id });
const subscribePacket = (id) =>
  generate({ cmd: 'subscribe', messageId: 1, subscriptions: [{ topic: downTopic(id, '#'), qos: 0 }] });
const CONNACK_AND_SUBACK_BYTES = 9;

function hear(filter) {
  const heard = [];
  bus.subscribe(filter, (_, payload) => heard.push(String(payload)));
  return heard;
}

test('messages of mixed QoS and retain flags arrive in order', async () => {
  const heard = hear(upTopic('mixed', '#'));
  const client = await logIn('mixed');
  const sent = Array.from({ length: 60 }, (_, n) => String(n));
  await Promise.all(
    sent.map((text, n) => client.publishAsync(upTopic('mixed', 'button'), text, { qos: n % 3, retain: n % 2 === 0 })),
  );
  await until(() => heard.length === sent.length);
  expect(heard).toEqual(sent);
  await client.endAsync();
});

test("a frame's messages leave in one write, and a stream that never pauses is not held back", async () => {
  const client = await logIn('framed');
  const heard = [];
  client.on('message', (_, payload) => heard.push(String(payload)));
  await client.subscribeAsync(downTopic('framed', '+'));
  const write = jest.spyOn(served.at(-1), 'write');
  for (const kind of ['led', 'buzzer', 'lcd']) bus.publish(downTopic('framed', kind), kind);
  await until(() => heard.length === 3);
  expect([heard, write.mock.calls.length]).toEqual([['led', 'buzzer', 'lcd'], 1]);

  // Each is sent before the one before it has been written.
  let left = 40;
  await new Promise((resolve) => {
    (function send() {
      setImmediate(--left > 0 ? send : resolve);
      bus.publish(downTopic('framed', 'oled'), 'frame');
    })();
  });
  expect(write.mock.calls.length).toBeGreaterThan(2);
  await until(() => heard.length === 43);
  await client.endAsync();
});

test('packets are followed however the network cuts them', async () => {
  const heard = hear(upTopic('cut', '#'));
  const payloads = ['', 'a'.repeat(200), 'b'.repeat(4096), 'end'];
  const bytes = Buffer.concat([
    connectPacket('cut'),
    ...payloads.map((payload) => generate({ cmd: 'publish', topic: upTopic('cut', 'x'), payload })),
  ]);
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).resume();
  for (let at = 0; at < bytes.length;) {
    await new Promise((resolve) =>
      socket.write(bytes.subarray(at, (at += at < 300 ? 1 : 999)), () => setImmediate(resolve)),
    );
  }
  await until(() => heard.length === payloads.length);
  expect(heard).toEqual(payloads);
  socket.destroy();
});

test('presses sent back to back arrive whole and in order, wherever the network cuts them', async () => {
  const heard = hear(upTopic('burst', '#'));
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).resume();
  socket.write(Buffer.concat([connectPacket('burst'), subscribePacket('burst')]));
  await until(() => socket.bytesRead === CONNACK_AND_SUBACK_BYTES);
  const sent = [];
  const packetOf = (kind, payload) => generate({ cmd: 'publish', topic: upTopic('burst', kind), payload });
  const say = (kind, size) => packetOf(kind, sent[sent.push(String(sent.length).padEnd(size, '.')) - 1]);
  for (let cut = 0; cut < 280; cut += 3) {
    const bytes = Buffer.concat([say('button', 9), say('health', 130), say('buttons', 9), say('button', 9)]);
    await new Promise((resolve) => socket.write(bytes.subarray(0, cut), () => setImmediate(resolve)));
    socket.write(bytes.subarray(cut));
    await until(() => heard.length === sent.length);
  }
  socket.write(Buffer.concat([packetOf('button', 'x'.repeat(4097)), say('button', 4096)]));
  await until(() => heard.length >= sent.length);
  expect(heard).toEqual(sent);
  socket.destroy();
});

test('a reader that falls behind for a while gets every byte, in order', async () => {
  const client = await logIn('slow');
  await client.subscribeAsync(downTopic('slow', '#'));
  const heard = [];
  client.on('message', (_, payload) => heard.push(String(payload)));
  const accepted = served.at(-1);
  const sent = [];
  const send = () => bus.publish(downTopic('slow', 'scene'), sent[sent.push(`${sent.length}`.padEnd(9973, '.')) - 1]);
  client.stream.pause();
  while (accepted.writableLength < 50_000) await nextTurn(send());
  client.stream.resume();
  await until(() => (send(), accepted.writableLength === 0));
  await until(() => heard.length === sent.length);
  expect(heard).toEqual(sent);
  await client.endAsync();
});

test('presses keep their place among other messages, and keep a connection alive without pings', async () => {
  const heard = hear(upTopic('keen', '#'));
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).resume();
  const will = { topic: upTopic('keen', 'bye'), payload: 'bye' };
  socket.write(generate({ cmd: 'connect', clientId: 'keen', username: 'keen', keepalive: 2, will }));
  const sent = [];
  const say = (kind) =>
    socket.write(
      generate({ cmd: 'publish', topic: upTopic('keen', kind), payload: sent[sent.push(`é${sent.length}`) - 1] }),
    );
  for (const kind of ['button', 'hello', 'button', 'health', 'button']) say(kind);
  // For longer than the keep-alive allows, presses are all that the broker hears.
  const startedAt = performance.now();
  await until(() => (say('button'), performance.now() - startedAt > 4500));
  await until(() => socket.destroyed);
  await until(() => heard.includes('bye'));
  expect(heard).toEqual([...sent, 'bye']);
});

test("a box cannot reach aedes's own topics, and so cannot have it close another's connection", async () => {
  const [one, two] = await Promise.all([logIn('one', { clientId: 'one' }), logIn('two')]);
  await two.publishAsync('$SYS/other/new/clients', 'one/one', { qos: 2 });
  await expect(one.subscribeAsync(downTopic('one', '#'))).resolves.toHaveLength(1);
  await Promise.all([one.endAsync(), two.endAsync()]);
});

test('only plain topics and small payloads are relayed, in a last will too', async () => {
  const heard = hear(upTopic('odd', '#'));
  const client = await logIn('odd', { will: { topic: upTopic('odd', '#'), payload: 'will' } });
  for (const kind of ['button\r', 'button/more', '', 'x'.repeat(33)]) client.publish(upTopic('odd', kind), kind);
  await client.publishAsync(upTopic('odd', 'button'), 'x'.repeat(4097), { qos: 1 });
  await client.endAsync(true);
  const again = await logIn('odd');
  await again.publishAsync(upTopic('odd', 'button'), 'plain', { qos: 1 });
  expect(heard).toEqual(['plain']);
  await again.endAsync();
});

test('a subscriber that stops reading is closed, and holds up nobody', async () => {
  const wills = hear(upTopic('stalled', 'bye'));
  const [stalled, healthy] = await Promise.all([
    logIn('stalled', { will: { topic: upTopic('stalled', 'bye'), payload: '{}' } }),
    logIn('healthy'),
  ]);
  await Promise.all([
    stalled.subscribeAsync(downTopic('stalled', '#')),
    healthy.subscribeAsync(downTopic('healthy', '#')),
  ]);
  stalled.stream.unpipe().pause();
  for (let sent = 0; sent < 1000; sent++) bus.publish(downTopic('stalled', 'scene'), new Uint8Array(30_000));

  const heard = new Promise((resolve) => healthy.on('message', (_, payload) => resolve(String(payload))));
  bus.publish(downTopic('healthy', 'lcd'), 'Mémorise');
  expect(await heard).toBe('Mémorise');
  await until(() => wills.length > 0);
  await Promise.all([stalled.endAsync(true), healthy.endAsync()]);
});

test('a box holds eight connections at most, and its listener is the last to go', async () => {
  const listener = await logIn('many');
  await listener.subscribeAsync(downTopic('many', '#'));
  const others = [];
  for (let n = 0; n < 10; n++) others.push(await logIn('many'));
  await until(() => others.filter(({ connected }) => connected).length === 7);
  expect(listener.connected).toBe(true);
  await Promise.all([listener, ...others].map((client) => client.endAsync(true)));
});

test('400 boxes that connect at once are all let in', async () => {
  const sockets = Array.from({ length: 400 }, (_, n) => {
    const socket = connect(port, '127.0.0.1').resume();
    socket.write(Buffer.concat([connectPacket(`box-${n}`), subscribePacket(`box-${n}`)]));
    return socket;
  });
  await until(() => sockets.every(({ bytesRead }) => bytesRead === CONNACK_AND_SUBACK_BYTES));
  expect(sockets.filter(({ destroyed }) => destroyed)).toEqual([]);
  for (const socket of sockets) socket.destroy();
});

test.each([
  ['for hours', () => undefined],
  ['while the wall clock jumps years ahead', () => jest.setSystemTime(Date.now() + 1e11)],
])('a box that stays connected %s keeps its last will until it drops', async (_, disturb) => {
  const id = `calm-${served.length}`;
  const heard = hear(upTopic(id, '#'));
  const client = await logIn(id, { will: { topic: upTopic(id, 'bye'), payload: 'bye' } });
  for (let minute = 0; minute < 180; minute++) {
    disturb();
    jest.advanceTimersByTime(60_000);
    await client.publishAsync(upTopic(id, 'health'), 'alive', { qos: 1 });
  }
  expect(heard).not.toContain('bye');
  client.stream.destroy();
  await until(() => heard.includes('bye'));
});

test("a box that says goodbye properly leaves no will, and no will reaches another's topics", async () => {
  const heard = hear('arcade/v1/polite/#');
  const polite = await logIn('polite', { will: { topic: upTopic('polite', 'bye'), payload: 'own' } });
  await polite.subscribeAsync(downTopic('polite', '#'));
  polite.on('message', (_, payload) => heard.push(String(payload)));
  const refused = hear('arcade/internal/rejected');
  (
    await logIn('rude', { will: { topic: downTopic('polite', 'lcd'), payload: 'forged', retain: true } })
  ).stream.destroy();
  await until(() => refused.length > 0);
  await polite.endAsync();
  const again = await logIn('polite');
  await again.publishAsync(upTopic('polite', 'button'), 'last', { qos: 1 });
  expect(heard).toEqual(['last']);
  await again.endAsync();
});

test('every subscription is granted at QoS 0, and no session is kept', async () => {
  const options = { clientId: 'kept', clean: false };
  const client = await logIn('qos', options);
  const granted = await client.subscribeAsync({
    [downTopic('qos', 'led')]: { qos: 1 },
    [downTopic('qos', 'lcd')]: { qos: 2 },
  });
  expect(granted.map(({ qos }) => qos)).toEqual([0, 0]);
  await client.endAsync();
  const again = mqtt.connect(`mqtt://127.0.0.1:${port}`, { username: 'qos', ...options });
  expect(await new Promise((resolve) => again.once('connect', resolve))).toMatchObject({ sessionPresent: false });
  await again.endAsync();
});

test('what is refused goes to the page of its box, with the cause', async () => {
  const refused = [];
  bus.on('arcade/internal/rejected', (rejection) => rejection.box === 'lost' && refused.push(rejection));
  await expect(logIn('lost', { password: 'wrong' })).rejects.toThrow(/not authorized/i);
  await expect(logIn('lost', { protocolVersion: 5 })).rejects.toThrow();
  const client = await logIn('lost');
  await expect(client.subscribeAsync('arcade/v1/lost/#')).rejects.toThrow();
  client.stream.write(generate({ cmd: 'publish', topic: upTopic('lost', '+'), payload: '' }));
  await until(() => refused.length === 4);
  expect(refused.map(({ reason, detail }) => `${reason}: ${detail}`)).toEqual([
    'refused-login: its token is wrong, or has been renewed. Give it the token that was made last',
    'refused-login: it asked for MQTT 5. Set its client to MQTT 3.1.1',
    'forbidden: it cannot subscribe to "arcade/v1/lost/#": it may hear only what is under arcade/v1/lost/down/',
    'connection-closed: the broker closed its connection: "+ is not allowed in PUBLISH"',
  ]);
});

test('an unknown login is logged once, and a crowd of wrong ones fills no log', async () => {
  const tryAs = (id) => logIn(id, { password: 'wrong' }).catch(() => undefined);
  for (let n = 0; n < 3; n++) await tryAs('nobody');
  expect(
    log.warn.mock.calls.filter(([line]) => line.includes('"nobody" was refused: no box has that id')),
  ).toHaveLength(1);
  await Promise.all(Array.from({ length: 90 }, (_, n) => tryAs(`guess-${n}`)));
  // The minute may turn meanwhile.
  expect(log.warn.mock.calls.length).toBeLessThanOrEqual(40);
});

test('whatever bytes a box sends, the broker goes on serving the others', async () => {
  const heard = hear(upTopic('bystander', 'button'));
  const bystander = await logIn('bystander');
  const talk = Buffer.concat([
    generate({
      cmd: 'connect',
      clientId: 'x',
      username: 'wild',
      will: { topic: upTopic('wild', 'bye'), payload: '{}' },
    }),
    subscribePacket('wild'),
    ...[0, 1, 2].map((qos) =>
      generate({ cmd: 'publish', topic: upTopic('wild', 'x'), payload: '{}', qos, messageId: 7 }),
    ),
    generate({ cmd: 'pubrel', messageId: 7 }),
    generate({ cmd: 'unsubscribe', messageId: 8, unsubscriptions: [downTopic('wild', '#')] }),
    generate({ cmd: 'pingreq' }),
  ]);
  const changes = fc.array(fc.tuple(fc.nat(talk.length - 1), fc.nat(255)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(changes, fc.uint8Array({ maxLength: 40 }), async (edits, tail) => {
      const bytes = Buffer.concat([talk, tail]);
      for (const [at, byte] of edits) bytes[at] = byte;
      const socket = connect(port, '127.0.0.1').resume();
      await new Promise((resolve) => socket.on('error', resolve).on('close', resolve).end(bytes));
    }),
    { seed: 12, numRuns: 200 },
  );
  await bystander.publishAsync(upTopic('bystander', 'button'), 'still here', { qos: 1 });
  expect(heard).toEqual(['still here']);
  await bystander.endAsync();
});

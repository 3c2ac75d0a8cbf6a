import { connect } from 'node:net';
import { downTopic, upTopic } from '@arcade/protocol';
import { until } from '@arcade/testing';
import mqtt from 'mqtt';
import { generate } from 'mqtt-packet';
import { LocalBus } from '../bus/local-bus';
import { silentLog } from '../log';
import { listen } from '../network';
import { Secrets } from '../secrets';
import { BoxBroker } from './box-broker';
import { createDoor } from './door';

const bus = new LocalBus(silentLog);
const everyoneIsWelcome = { logIn: async () => true, onChange() {} };
const broker = new BoxBroker(bus, everyoneIsWelcome, new Secrets('admin', 'fleet'));
const served = [];
const server = createDoor((socket) => broker.handle(served[served.push(socket) - 1]));
let port;

beforeAll(async () => {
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
  // The client shares this event loop, so it reads nothing until the system has refused some.
  while (accepted.writableLength < 50_000) send();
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
  const startedAt = Date.now();
  await until(() => (say('button'), Date.now() - startedAt > 4500));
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

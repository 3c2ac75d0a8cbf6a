// Each protocol spoken as cheaply as can be, since the driver shares the machine with the server that it measures.
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { CLOCK_MODULUS, type Down, downTopic, HEALTH_EVERY_MS, upTopic } from '@arcade/protocol';
import { generate } from 'mqtt-packet';
import { WebSocket } from 'ws';
import { publishAt, publishPacket, topicAmong } from './packets';
import { type Dial, PARTS, type Wire } from './wire';

const CONNACK = 0x20;
const PUBLISH = 0x30;
const NOTHING: Buffer = Buffer.alloc(0);
const COLYSEUS_JOIN = 10;
const COLYSEUS_BYTES = 17;

async function open(port: number): Promise<Socket> {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true });
  await once(socket, 'connect');
  return socket.on('error', () => undefined);
}

const wireOf = (socket: Socket, button: Wire['button']): Wire => ({
  button,
  bytes: () => socket.bytesRead + socket.bytesWritten,
  close: () => socket.destroy(),
});

export const tcpDial =
  (port: number): Dial =>
  async (_box, onFrame) => {
    const socket = await open(port);
    let rest: Buffer = Buffer.alloc(0);
    socket.on('data', (chunk) => {
      rest = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
      for (let length = rest[0] ?? 0; rest.length > length; length = rest[0] ?? 0) {
        onFrame(rest.subarray(1, length + 1));
        rest = rest.subarray(length + 1);
      }
    });
    return wireOf(socket, (name, down) => socket.write(`${JSON.stringify({ name, down })}\n`));
  };

export const boxIdOf = (box: number): string => `box-${box}`;

/**
 * A box as firmware would be: a login, a last will, a hello, health every ten seconds, and a clock for its presses.
 * Its frames are the messages of these `kinds`, and it takes any other for a roll-call.
 */
export const mqttDial =
  (port: number, tokens: string[] = [], { clock = true, parts = PARTS, kinds = ['oled'] } = {}): Dial =>
  async (box, onFrame) => {
    const id = boxIdOf(box);
    const conn = Math.random().toString(36).slice(2);
    const socket = await open(port);
    const say = (kind: string, message: object): void => {
      socket.write(publishPacket(Buffer.from(upTopic(id, kind)), JSON.stringify(message)));
    };
    let isOnline = false;
    const hello = (): void => {
      isOnline = true;
      say('hello', { ...parts, boot: 'boot', conn, clock });
    };
    const stamp = (): number | undefined => (clock ? Math.floor(performance.now()) % CLOCK_MODULUS : undefined);
    const answerSync = (payload: Buffer): void => {
      say('sync', { n: (JSON.parse(payload.toString()) as Down['sync']).n, ms: stamp() });
    };
    const [frames, syncs] = [kinds.map((kind) => downTopic(id, kind)), [downTopic(id, 'sync')]];
    let rest = NOTHING;
    const hear = (chunk: Buffer): void => {
      const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
      let at = 0;
      while (at < bytes.length) {
        const packet = publishAt(bytes, at);
        const end = packet?.end ?? at + 2 + (bytes[at + 1] ?? 0);
        if (!packet && (bytes[at] === PUBLISH || end > bytes.length)) break;
        if (packet && topicAmong(frames, bytes, packet)) onFrame(bytes.subarray(packet.topicEnd, end));
        else if (packet && topicAmong(syncs, bytes, packet)) answerSync(bytes.subarray(packet.topicEnd, end));
        else if (bytes[at] !== CONNACK) hello();
        else
          socket.write(
            generate({ cmd: 'subscribe', messageId: 1, subscriptions: [{ topic: downTopic(id, '+'), qos: 0 }] }),
          );
        at = end;
      }
      rest = at < bytes.length ? Buffer.from(bytes.subarray(at)) : NOTHING;
    };
    const health = setInterval(
      () => say('health', { conn, uptimeS: Math.round(process.uptime()), rssi: -61, freeBytes: 81_000, rttMs: 12 }),
      HEALTH_EVERY_MS,
    );
    socket.on('data', hear).on('close', () => clearInterval(health));

    const will = { topic: upTopic(id, 'bye'), payload: JSON.stringify({ conn }) };
    socket.write(
      generate({
        cmd: 'connect',
        clientId: id,
        username: id,
        password: Buffer.from(tokens[box] ?? ''),
        keepalive: 30,
        will,
      }),
    );
    return wireOf(socket, (name, down) => isOnline && say('button', { name, down, ms: stamp() }));
  };

export const colyseusDial =
  (port: number): Dial =>
  async (_box, onFrame) => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' };
    const seat = (await (await fetch(`http://127.0.0.1:${port}/matchmake/create/pong`, request)).json()) as Record<
      string,
      string
    >;
    const socket = await open(port);
    const room = new WebSocket(`ws://127.0.0.1:${port}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`, {
      createConnection: () => socket,
    });
    room.on('error', () => undefined);
    room.on('message', (message: Buffer) => {
      if (message[0] === COLYSEUS_BYTES) onFrame(message.subarray(2));
      else if (message[0] === COLYSEUS_JOIN) room.send(Uint8Array.of(COLYSEUS_JOIN));
    });
    await once(room, 'message');
    return wireOf(socket, (name, down) =>
      room.send(Uint8Array.of(COLYSEUS_BYTES, 0, Number(name === 'up'), Number(down))),
    );
  };

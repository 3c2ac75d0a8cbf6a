import { isUtf8 } from 'node:buffer';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { packageFile } from '@arcade/service/package';
import { describeWith, eventually } from '@arcade/testing';
import fc from 'fast-check';
import { generate, parser } from 'mqtt-packet';
import { EmulatedEsp32 } from '../emulation/src/esp32';
import { anyByte, mutated } from '../emulation/src/mutations';
import { MICROPYTHON, SOCAT } from '../emulation/src/programs';

/** What server_link.py answers with a new connection. Anything else ends the firmware. */
const REFUSALS = ['EOFError', 'OSError', 'RefusedError', 'UnicodeError'];
const WELCOME = [
  ...generate({ cmd: 'connack', returnCode: 0 }),
  ...generate({ cmd: 'suback', messageId: 1, granted: [0] }),
];

const publish = (topic, payload, more) => [
  ...generate({ cmd: 'publish', topic, payload: Buffer.from(payload), ...more }),
];
const packet = fc.oneof(
  fc.constant([...generate({ cmd: 'pingresp' })]),
  fc
    .tuple(fc.constantFrom('down/led', 'Mémorise'), fc.array(anyByte, { maxLength: 200, size: 'max' }))
    .map(([topic, payload]) => publish(topic, payload)),
);
const packets = fc.array(packet, { maxLength: 4 }).map((all) => all.flat());
const sample = (arbitrary, numRuns = 1000) => fc.sample(arbitrary, { seed: 1, numRuns });

/** What the client makes of each stream of bytes, in a heap smaller than a board's. */
function outcomesOf(streams) {
  const output = execFileSync(
    'micropython',
    ['-X', 'heapsize=100k', packageFile('devices/emulation/src/esp32/read_packets.py')],
    {
      input: streams.map((bytes) => `${Buffer.from(bytes).toString('hex')}\n`).join(''),
      env: { PATH: process.env.PATH, MICROPYPATH: `${packageFile('devices/esp32')}:.frozen` },
      encoding: 'utf8',
      maxBuffer: Infinity,
      timeout: 50_000,
    },
  );
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** What another reader makes of them, up to the first packet that it refuses. */
function heardByLibrary(bytes) {
  const heard = [];
  const reader = parser().on('error', () => {});
  reader.on('packet', ({ cmd, topic, payload }) => {
    if (cmd === 'pingresp') heard.push('pong');
    if (cmd === 'publish') heard.push([[...Buffer.from(topic)], [...payload]]);
  });
  reader.parse(Buffer.from(bytes));
  return heard;
}

describeWith([MICROPYTHON], "the ESP32's MQTT reader", () => {
  test('reads sound packets as mqtt-packet does', () => {
    const streams = sample(packets, 100);
    expect(outcomesOf(streams.map((bytes) => [...WELCOME, ...bytes]))).toEqual(
      streams.map((bytes) => ({ heard: heardByLibrary(bytes), error: 'EOFError' })),
    );
  });

  test('answers any bytes in place of a welcome by hanging up', () => {
    const outcomes = outcomesOf(sample(fc.oneof(mutated(WELCOME), fc.array(anyByte))));
    expect(REFUSALS).toEqual(expect.arrayContaining([...new Set(outcomes.map(({ error }) => error))]));
  });

  test('reads damaged packets as mqtt-packet does, until it hangs up', () => {
    const streams = sample(fc.oneof(packets.chain(mutated), fc.array(anyByte)));
    outcomesOf(streams.map((bytes) => [...WELCOME, ...bytes])).forEach(({ heard, error }, index) => {
      expect(REFUSALS).toContain(error);
      // MicroPython lets some malformed UTF-8 by, which is then nobody's topic.
      if (heard.some((message) => message !== 'pong' && !isUtf8(Buffer.from(message[0])))) return;
      expect(heard).toEqual(heardByLibrary(streams[index]).slice(0, heard.length));
    });
  });

  test.each([
    ['a login answered with nothing', [0x20, 0]],
    ['a length that never ends', [...WELCOME, 0x30, ...Array(100).fill(0x80)]],
    ['a packet of 256 MB', [...WELCOME, 0x30, 0xff, 0xff, 0xff, 0x7f]],
    ['a topic longer than its packet', [...WELCOME, 0x30, 3, 0, 9, 65]],
    ['a quality of service that it did not ask for', [...WELCOME, ...publish('led', '{}', { qos: 1, messageId: 1 })]],
  ])('hangs up on %s', (_, bytes) => {
    expect(outcomesOf([bytes])).toEqual([{ heard: [], error: 'OSError' }]);
  });
});

describeWith([MICROPYTHON, SOCAT], 'an ESP32 with a broken broker', () => {
  const SOUND_MESSAGES = {
    led: '{"on":1,"steps":[[3,100,50],[1,20]],"repeat":0}',
    buzzer: '{"steps":[[440,100,50]]}',
    echo: '{"blue":[1,209,0]}',
    lcd: '{"lines":["Zoé","2"],"glyphs":{"é":[2,4,14,17,31,16,14,0]}}',
  };
  const ODD_VALUES = ['1e999', '-1', '0.5', '999999999', '9'.repeat(30), 'null', '"a"', '[]', '{}'];

  /** The message with each of its numbers and flat lists, in turn, replaced by each odd value. */
  const oddOnes = (json) =>
    [...json.matchAll(/\d+/g), ...json.matchAll(/\[[^[\]]*\]/g)].flatMap(({ index, 0: old }) =>
      ODD_VALUES.map((odd) => json.slice(0, index) + odd + json.slice(index + old.length)),
    );

  test('connects again after a malformed welcome, and plays on after any message', async () => {
    const messages = Object.entries(SOUND_MESSAGES).flatMap(([kind, json]) =>
      [...oddOnes(json), ...sample(mutated([...Buffer.from(json)]), 50)].map((payload) =>
        publish(`down/${kind}`, payload),
      ),
    );
    const answers = [
      [0x20, 0],
      [...WELCOME, ...messages.flat(), ...publish('down/lcd', '{"lines":["Still","here"]}')],
    ];
    const broker = createServer((socket) =>
      socket
        .on('error', () => {})
        .resume()
        .write(Buffer.from(answers.shift() ?? [])),
    );
    await once(broker.listen(0, '127.0.0.1'), 'listening');
    const url = `mqtt://127.0.0.1:${broker.address().port}`;
    const board = await new EmulatedEsp32('simon').install({ id: 'desk-4', token: 'any', url }).plug();
    try {
      await eventually(() => expect(board.lcd.lines).toEqual(['Still', 'here']));
      expect(board.console).not.toContain('Traceback');
    } finally {
      await board.unplug();
      broker.close();
    }
  });
});

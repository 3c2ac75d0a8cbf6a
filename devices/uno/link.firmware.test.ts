import { describeWith } from '@arcade/testing';
import { EEPROMMemoryBackend } from 'avr8js';
import fc from 'fast-check';
import { encodeFrame, FrameReader } from '../bridge/src/frames';
import { Link, MAX_CHUNK_BYTES } from '../bridge/src/link';
import { order, readReport, showOrder } from '../bridge/src/messages';
import { measured } from '../emulation/src/bench';
import { Atmega, CYCLES_PER_MS } from '../emulation/src/atmega';
import { anyByte, mutated } from '../emulation/src/mutations';
import { AVR_TOOLS } from '../emulation/src/programs';
import { compile } from '../emulation/src/sketch';

const [OPEN, DATA, MORE, ACK] = [0x20, 0x30, 0x02, 0x40];
const [LIGHTS, ECHO, DRAW] = [1, 3, 4];
const SENSO_LED_PINS = [8, 9, 10, 11];
const PONG_UP_PIN = 6;
const BOOT_MS = 160;
const ATTEMPTS = 20;

/** The bridge's end of the line to a sketch, on the chip's own clock, which runs only while the test sends. */
class Line {
  heard = [];
  displayWrites = [];
  #turn = 0;

  constructor({ program }) {
    const display = { receive: (bytes) => this.displayWrites.push(bytes) };
    this.chip = new Atmega(program, new EEPROMMemoryBackend(1024), new Map([[0x3c, display]]), () => {});
    const reader = new FrameReader();
    this.chip.usart.onByteTransmit = (byte) => this.heard.push(...reader.read([byte]).map(([control]) => control));
    this.wait(BOOT_MS);
    this.write(encodeFrame([OPEN]));
    this.wait(40);
    this.displayWrites = [];
  }

  get mask() {
    return SENSO_LED_PINS.reduce((mask, pin, bit) => mask | (this.chip.isHigh(pin) << bit), 0);
  }

  wait(ms) {
    this.chip.run(ms * CYCLES_PER_MS);
  }

  write(bytes) {
    for (const byte of bytes) while (!this.chip.usart.writeByte(byte)) this.wait(0.005);
  }

  frameOf(chunk, more = 0) {
    return [...encodeFrame([DATA | more | this.#turn, ...chunk])];
  }

  /** Sends each frame of a message until it is acknowledged. A board that has hung or reset never does. */
  send(message) {
    for (let at = 0; at < message.length; at += MAX_CHUNK_BYTES) {
      const end = at + MAX_CHUNK_BYTES;
      const frame = this.frameOf(message.slice(at, end), end < message.length ? MORE : 0);
      this.heard = [];
      for (let attempt = 0; !this.heard.includes(ACK | this.#turn); attempt++) {
        expect(attempt).toBeLessThan(ATTEMPTS);
        this.write(frame);
        this.wait(5);
      }
      this.#turn ^= 1;
    }
  }
}

const lights = (on) => [...showOrder('led', { on })];

describeWith(AVR_TOOLS, "the UNO's end of the link", () => {
  let senso, pong;
  beforeAll(() => ([senso, pong] = [compile('senso'), compile('pong')]));

  test('takes noise and damaged frames for nothing, and obeys the next sound one', () => {
    const line = new Line(senso);
    const noise = fc.array(anyByte, { maxLength: 300, size: 'max' });
    const property = fc.property(noise, fc.nat(15), fc.gen(), (bytes, on, draw) => {
      const before = line.mask;
      line.write([...bytes, ...draw(mutated, line.frameOf(lights(on)))]);
      line.wait(2);
      expect([before, on]).toContain(line.mask);
      line.send(lights(on));
      expect(line.mask).toBe(on);
    });
    fc.assert(property, { seed: 1, endOnFailure: true });
  });

  test('lives through any message, of any length, in sound frames', () => {
    const line = new Line(senso);
    const steps = [
      [2 ** 32 - 1, 1, 0],
      [440, 0, 1],
    ];
    const message = fc.oneof(
      fc.tuple(fc.nat(7), fc.array(anyByte, { maxLength: 300, size: 'max' })).map((parts) => parts.flat()),
      ...['led', 'buzzer'].map((type) => mutated([...showOrder(type, { steps, repeat: 0 })])),
    );
    const property = fc.property(message, fc.nat(15), (bytes, on) => {
      line.send(bytes);
      line.send(lights(on));
      expect(line.mask).toBe(on);
    });
    fc.assert(property, { seed: 1, numRuns: 200, endOnFailure: true });
  });

  test.each([
    ['the tail of a message that is too long', [ECHO, ...Array(3 * MAX_CHUNK_BYTES - 1).fill(0), ...lights(15)]],
    ['a show that is cut short', [LIGHTS, 15]],
    ['a show that lacks its steps', [...showOrder('led', { on: 15, steps: [[15, 500]] })].slice(0, -4)],
  ])('does not obey %s', (_, message) => {
    const line = new Line(senso);
    line.send(lights(5));
    line.send(message);
    expect(line.mask).toBe(5);
  });

  test.each([20_000, 65_535])('still listens during a quick trill at %d Hz', (hertz) => {
    const line = new Line(senso);
    line.send([
      ...showOrder('buzzer', {
        steps: [
          [hertz, 1],
          [hertz - 1, 1],
        ],
        repeat: 0,
      }),
    ]);
    line.send(lights(9));
    expect(line.mask).toBe(9);
  });

  test('goes on with its show while frames come faster than it can answer them', () => {
    const line = new Line(senso);
    line.send([...showOrder('led', { on: 2, steps: [[1, 200]] })]);
    const repeated = encodeFrame([DATA]).subarray(1);
    for (let count = 0; count < 600; count++) line.write(repeated);
    expect(line.mask).toBe(2);
  });

  // The bridge stamps a press when it arrives, which is fair only while this holds. Times are the chip's own.
  test('reports a press within 10 ms while pixels fill the line', () => {
    const chip = new Atmega(pong.program, new EEPROMMemoryBackend(1024), new Map([[0x3c, { receive() {} }]]), () => {});
    const pixels = order('oled', [0, 0, 0, 43, ...Array(43).fill(255)]);
    const unsent = [];
    const delays = [];
    let touchedAt;
    const link = new Link((bytes) => unsent.push(...bytes), {
      restart: () => {},
      receive: (message) => readReport(message).type === 'press' && delays.push(chip.cpu.cycles - touchedAt),
      next: () => pixels,
    });
    chip.usart.onByteTransmit = (byte) => link.read([byte]);
    const wait = (ms) => {
      for (const end = chip.cpu.cycles + ms * CYCLES_PER_MS; chip.cpu.cycles < end; chip.run(CYCLES_PER_MS / 200)) {
        if (unsent.length > 0 && chip.usart.writeByte(unsent[0])) unsent.shift();
      }
    };

    wait(600);
    for (let count = 0; count < 40; count++) {
      touchedAt = chip.cpu.cycles;
      chip.ground(PONG_UP_PIN, count % 2 === 0);
      wait(30 + count / 5);
    }
    link.close();
    expect(delays).toHaveLength(40);
    expect(measured('UNO, press to bridge on a full line, ms', Math.max(...delays) / CYCLES_PER_MS)).toBeLessThan(10);
  });

  test('gives its display no command but a place on it, whatever it is told to draw', () => {
    const line = new Line(pong);
    const picture = fc.oneof(
      fc.array(anyByte, { maxLength: 100, size: 'max' }).map((bytes) => [DRAW, 0, ...bytes]),
      mutated([0, 7, 125, 3, 1, 2, 3, 0, 0, 1, 255]).map((bytes) => [...order('oled', bytes)]),
    );
    const property = fc.property(picture, (message) => {
      line.send(message);
      const commands = line.displayWrites.splice(0).filter(([kind, ...bytes]) => kind === 0 && bytes.length > 0);
      for (const [, page, low, high] of commands) expect([page >> 3, low >> 4, high >> 3]).toEqual([0xb0 >> 3, 0, 2]);
    });
    fc.assert(property, { seed: 1, endOnFailure: true });
  });
});

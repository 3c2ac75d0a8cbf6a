import { execFileSync } from 'node:child_process';
import { packageFile } from '@arcade/service/package';
import { describeWith, eventually, scratchFolder, until } from '@arcade/testing';
import { Bench, measured } from '../emulation/src/bench';
import * as play from '../emulation/src/play';
import { ARDUINO_BUILDER, AVR_TOOLS, SOCAT } from '../emulation/src/programs';
import { Ssd1306 } from '../emulation/src/ssd1306';
import { EmulatedUno } from '../emulation/src/uno';

const QUARTER_OF_RAM = 512;
const SENSO_HERTZ = { red: 523, yellow: 587, green: 659, blue: 698 };

const isEchoTable = ([, order, isFirstButtonOn]) => order === 3 && isFirstButtonOn;

jest.setTimeout(120_000);

describeWith([...AVR_TOOLS, ARDUINO_BUILDER], 'the sketch', () => {
  test("compiles with the Arduino IDE's own builder, and no library", () => {
    const output = execFileSync('arduino-builder', [
      ...['-compile', '-fqbn', 'arduino:avr:uno', '-build-path', scratchFolder(), '-tools', '/usr/bin'],
      ...['-hardware', '/usr/share/arduino/hardware', '-hardware', '/usr/share/arduino-builder'],
      ...['-prefs', 'compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__'],
      packageFile('dist/firmware/uno/uno.ino'),
    ]);
    expect(String(output)).toMatch(/Sketch uses \d+ bytes/);
  });
});

describeWith([...AVR_TOOLS, SOCAT], 'an UNO behind the bridge', () => {
  const bench = new Bench();

  /** Bridges a build with a token of its own, so that the test can listen in. */
  async function bridged(build, box = {}) {
    const { arcade } = bench;
    const token = await arcade.register({ id: build, ...box });
    const listener = await play.eavesdrop(arcade.mqttUrl, build, token);
    bench.afterwards(listener.close);
    const network = await bench.network();
    const uno = await bench.plug(new EmulatedUno(build));
    bench.bridge('--port', uno.cable.path, '--id', build, '--box-token', token, '--broker', network.url);
    await until(() => bench.isOnline(build));
    return { uno, network, sent: listener.panel };
  }

  test('plays Senso to a stored score, and lights a button within 20 ms with the server 300 ms away', async () => {
    const { uno, network, sent } = await bridged('senso');
    await play.sensoIsReady(uno);
    network.delayMs = 300;
    await uno.tap('green');

    const [colour] = await play.watchShow(uno, uno.now, 1);
    await until(() => uno.framesReceived.some(isEchoTable));
    await uno.wait(20);
    await uno.press(colour);
    const [echo] = uno.flashesSince(uno.touchedAt);
    expect(echo.led).toBe(colour);
    expect(measured('UNO, press to light, ms', echo.at - uno.touchedAt)).toBeLessThan(20);
    expect(uno.hertz / SENSO_HERTZ[colour]).toBeCloseTo(1, 1);
    await uno.release(colour);

    const [first] = await play.watchShow(uno, uno.now, 2);
    await until(() => sent.echoes[colour]);
    await uno.tap(first === 'red' ? 'blue' : 'red');
    expect(await play.storedScore(bench.arcade, 'senso', 'senso')).toBe(1);
    expect(network.said('button').map(({ down }) => down)).toEqual([true, false, true, false, true, false]);
    expect(measured(`UNO ${uno.build}, free bytes`, uno.freeBytes)).toBeGreaterThan(QUARTER_OF_RAM);
  });

  test('plays Snake on a display that is upside down, true to the pixel even after a loose wire', async () => {
    const { uno, sent } = await bridged('snake');
    await play.feedSnake(uno);
    await eventually(() => expect(uno.oled.picture).toEqual(sent.oled));

    const repowered = new Ssd1306(true);
    uno.i2c.clear();
    uno.skip(1100);
    uno.i2c.set(0x3c, repowered);
    uno.skip(1000);
    await eventually(() => expect(repowered.picture).toEqual(sent.oled));
    await uno.tap('restart');
    await eventually(async () => expect(await play.storedScore(bench.arcade, 'snake', 'snake')).toBeGreaterThan(0));
    expect(measured(`UNO ${uno.build}, free bytes`, uno.freeBytes)).toBeGreaterThan(QUARTER_OF_RAM);
  });

  test('plays Pong to a stored score', async () => {
    const { uno, sent } = await bridged('pong');
    const isPaddleAt = (y) => uno.oled.isLit(16, 0) && uno.oled.isLit(19, y) && uno.oled.isLit(22, y + 15);
    await until(() => isPaddleAt(24));
    await uno.press('down');
    await until(() => isPaddleAt(48));
    await uno.release('down');
    await uno.press('up');
    await until(() => isPaddleAt(0));
    expect(await play.storedScore(bench.arcade, 'pong', 'pong')).toBeLessThan(0);
    await eventually(() => expect(uno.oled.picture).toEqual(sent.oled));
    expect(measured(`UNO ${uno.build}, free bytes`, uno.freeBytes)).toBeGreaterThan(QUARTER_OF_RAM);
  });

  test('plays Seega through a sunrise, and through a power cut with pieces on the board', async () => {
    await play.seegaRival(bench.arcade, 'seega');
    const uno = await bench.plug(new EmulatedUno('seega'));
    const { grid } = uno;
    bench.bridge('--port', uno.cable.path, '--id', 'seega');

    let white = 0;
    for (const [round, turn] of play.SEEGA_GAME.entries()) {
      white ^= play.maskOf(turn.white);
      if (round === 2) grid.daylight = () => 0.55;
      if (round === 5) {
        await uno.unplug();
        grid.leds = 0;
        grid.daylight = (cell) => 0.8 + cell / 250;
        await uno.plug();
      }
      if (round === 6) {
        // White's move captures the piece on cell 17, which blinks until it is lifted.
        await until(() => grid.leds === (white | (1 << 17)));
        grid.pieces ^= 1 << 17;
      }
      await until(() => grid.leds === white && uno.lit.join() === 'green');
      if (round === 6) await uno.wait(400);
      grid.pieces ^= play.maskOf(turn.black);
    }
    expect(await play.storedScore(bench.arcade, 'seega', 'seega', 'human')).toBe(1);
    expect(measured(`UNO ${uno.build}, free bytes`, uno.freeBytes)).toBeGreaterThan(QUARTER_OF_RAM);
  });

  test('follows a sunbeam that creeps over a corner of the grid, and can be calibrated afresh', async () => {
    const network = await bench.network();
    const uno = await bench.plug(new EmulatedUno('seega'));
    const { grid } = uno;
    const reported = () => network.said('sensor').at(-1)?.value;
    // The first power-up wrongly learns a board with twelve pieces as empty.
    grid.pieces = 0xfff;
    await uno.wait(500);
    grid.pieces = 0;
    await uno.wait(500);
    bench.bridge('--port', uno.cable.path, '--id', 'sunny', '--calibrate', '--broker', network.url);
    await until(() => reported() === 0);

    for (let left = 1; left > 0.5; left -= 0.02) {
      grid.daylight = (cell) => ([0, 1, 5].includes(cell) ? left : 1);
      uno.skip(1000);
      await uno.wait(20);
    }
    grid.pieces = play.maskOf([1, 24]);
    await until(() => reported() === grid.pieces);
  });
});

import { Random, Screen } from '@arcade/engine';
import { describeWith, eventually, until } from '@arcade/testing';
import { Bench } from '../../emulation/src/bench';
import { Cable } from '../../emulation/src/cable';
import * as play from '../../emulation/src/play';
import { AVR_TOOLS, SOCAT } from '../../emulation/src/programs';
import { EmulatedUno } from '../../emulation/src/uno';
import { Bridge } from './bridge';

jest.setTimeout(120_000);

describeWith([...AVR_TOOLS, SOCAT], 'arcade bridge', () => {
  const bench = new Bench();

  test('heals in any start order, and after a reset, an unplugging, a server restart, a new token and its own restart', async () => {
    const { arcade } = bench;
    const uno = new EmulatedUno('senso');
    bench.afterwards(() => uno.unplug());
    await arcade.process.stop();
    const bridge = bench.bridge('--port', uno.cable.path, '--site', 'Hall');
    await until(() => bridge.output.includes('there is no such port'));
    await uno.plug();
    uno.reset();
    await until(() => bridge.output.includes('No arcade answers'));
    await until(() => play.hasBlinked(uno, 4));
    await arcade.restart();
    await play.sensoIsReady(uno);
    const [box] = await arcade.get('/api/boxes');
    expect(box).toMatchObject({ id: expect.stringMatching(/^uno-[0-9a-f]{6}$/), site: 'Hall' });

    uno.reset();
    await play.sensoIsReady(uno);

    await uno.unplug();
    await until(async () => !(await bench.isOnline(box.id)));
    await uno.plug();
    await play.sensoIsReady(uno);

    await arcade.process.stop('SIGKILL');
    await until(() => bridge.output.includes('cannot reach the broker') && uno.lit.length === 0);
    await arcade.restart();
    await play.sensoIsReady(uno);

    await arcade.call('POST', `/api/boxes/${box.id}/token`);
    await until(() => /refuses its token[^]*online/.test(bridge.output));

    await bridge.stop('SIGKILL');
    const again = bench.bridge('--port', uno.cable.path);
    await until(() => again.output.includes(`${box.id}: online`));
    await play.sensoIsReady(uno);
    await uno.tap('red');
    expect(await play.watchShow(uno, uno.now, 1)).toHaveLength(1);
    expect(await arcade.get('/api/boxes')).toHaveLength(1);
  });

  test('loses no press and no pixel on a line that damages one byte in a hundred', async () => {
    const token = await bench.arcade.register({ id: 'noisy', game: 'snake' });
    const listener = await play.eavesdrop(bench.arcade.mqttUrl, 'noisy', token);
    bench.afterwards(listener.close);
    const network = await bench.network();
    const uno = await bench.plug(new EmulatedUno('snake'));
    const { below } = new Random(1);
    uno.cable.noise = (byte) => (below(100) ? [byte] : [[], [byte ^ (1 << below(8))], [byte, below(256)]][below(3)]);
    const bridge = bench.bridge(
      '--port',
      uno.cable.path,
      '--id',
      'noisy',
      '--box-token',
      token,
      '--broker',
      network.url,
    );
    await until(() => uno.oled.isLit(3, 3) && bench.isOnline('noisy'));

    const buttons = Array.from({ length: 25 }, () => ['up', 'left', 'down', 'right'][below(4)]);
    for (const button of buttons) await uno.tap(button);
    const presses = buttons.flatMap((name) => [true, false].map((down) => ({ name, down })));
    await eventually(() => expect(network.said('button')).toMatchObject(presses));
    await eventually(() => expect(uno.oled.picture).toEqual(listener.panel.oled));
    await until(() => /\d+ damaged frames and 0 lost presses/.test(bridge.output));

    // To the server an unplugged board is the same boot, so its match is paused and not ended.
    const hellos = network.said('hello').length;
    await uno.unplug();
    await uno.plug();
    await until(() => network.said('hello').length > hellos);
    expect(new Set(network.said('hello').map(({ boot }) => boot)).size).toBe(1);
  });

  test("says in its box's language that the arcade has gone", async () => {
    await bench.arcade.register({ id: 'salle-4', game: 'snake', options: { language: 'fr' } });
    const network = await bench.network();
    const uno = await bench.plug(new EmulatedUno('snake'));
    const bridge = bench.bridge('--port', uno.cable.path, '--id', 'salle-4', '--broker', network.url);
    await until(() => uno.oled.isLit(3, 3) && bench.isOnline('salle-4'));
    network.close();
    await until(() => bridge.output.includes('cannot reach the broker'));
    const { bytes } = new Screen().centred('Serveur absent', 28);
    await until(() => Buffer.from(bytes).equals(uno.oled.picture));
  });

  test('finds UNOs among the USB devices, and writes nothing to a stranger', async () => {
    const unos = [await bench.plug(new EmulatedUno('senso')), await bench.plug(new EmulatedUno('pong'))];
    const written = [];
    const printer = await bench.plug(new Cable((bytes) => written.push(...bytes)));
    const news = [];
    const bridge = new Bridge({
      ports: [],
      protocol: 'arcade',
      brokerUrl: bench.arcade.mqttUrl,
      enrol: (id) => bench.arcade.register({ id, site: 'Found' }),
      report: (line) => news.push(line),
      listPorts: async () => [
        { path: unos[0].cable.path, vendorId: '2341' },
        { path: unos[1].cable.path, vendorId: '1a86' },
        { path: printer.path, vendorId: '1a86' },
        { path: `${printer.path}-modem`, vendorId: '12d1' },
      ],
    });
    bench.afterwards(() => bridge.stop());

    await eventually(async () => {
      const boxes = await bench.arcade.get('/api/boxes?site=Found');
      expect(boxes.map(({ firmware }) => firmware).sort()).toEqual(['uno pong 1.1', 'uno senso 1.1']);
    });
    await until(() => news.some((line) => line.startsWith(`${printer.path}: no board answers`)));
    expect(written).toEqual([]);
    expect(news.join()).not.toContain('modem');
  });

  test('plays the original Seega board to a stored score, a byte a message', async () => {
    await play.seegaRival(bench.arcade, 'original');
    const received = [];
    const board = await bench.plug(new Cable((bytes) => received.push(...bytes)));
    const network = await bench.network();
    const bridge = bench.bridge(
      '--protocol',
      'seega',
      '--port',
      board.path,
      '--id',
      'original',
      '--broker',
      network.url,
    );
    const cellByte = (content, cell) => (content << 6) | (Math.floor(cell / 5) << 3) | (cell % 5);
    const take = async (count) => (await until(() => received.length >= count)) && received.splice(0);

    // This board answers within a millisecond, so its clock must be known as well as that.
    await until(() => network.said('sync').length >= 6);
    for (const [round, { white, black }] of play.SEEGA_GAME.slice(0, 6).entries()) {
      const bytes = await take(round === 0 ? 25 : 2);
      expect(bytes.filter((byte) => byte >> 6).sort()).toEqual(white.map((cell) => cellByte(1, cell)).sort());
      board.toHost(black.map((cell) => cellByte(3, cell)));
    }
    // White has moved from 7 to the centre, and captured 17.
    const around = await take(9);
    expect(around.map((byte) => byte >> 6)).toEqual([1, 0, 1, 2, 1, 2, 1, 0, 1]);

    board.toHost([0b10_000000]);
    expect(await take(25)).toEqual(expect.arrayContaining(around));
    await until(() => bridge.output.includes('the board sent 10000000'));

    const DOWN = 1;
    board.toHost([(DOWN << 5) | 2]);
    expect(await play.storedScore(bench.arcade, 'original', 'seega', 'human')).toBe(1);
    expect(network.said('hello')[0].clock).toBe(true);
    for (const kind of ['sync', 'sensor']) expect(network.said(kind).at(-1).ms).toBeGreaterThan(0);
  });

  test('says what is wrong with its flags', async () => {
    const { code, output } = await bench.arcade.run('bridge', '--id', 'desk-4');
    expect([code, output]).toEqual([1, '--id is for one board. Name its port with one --port.\n']);
  });
});

import { join } from 'node:path';
import { Screen } from '@arcade/engine';
import { describeWith, eventually, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { Bench } from './bench';
import { EmulatedEsp32 } from './esp32';
import * as play from './play';
import { AVR_TOOLS, MICROPYTHON, SOCAT } from './programs';
import { releasedFirmware } from './released-firmware';
import { EmulatedUno } from './uno';

describeWith([...AVR_TOOLS, MICROPYTHON, SOCAT], 'boxes with the firmware of 0.1.0', () => {
  const bench = new Bench();
  const shows = (board, ...lines) => eventually(() => expect(board.lcd.lines).toEqual(lines));

  test('choose a game from their menus, with an LCD, an OLED or only LEDs, and play each room game', async () => {
    const { arcade } = bench;
    const firmware = releasedFirmware('0.1.0');
    async function esp32(id, profile, menu) {
      const token = await arcade.register({ id, game: menu[0], settings: { menu } });
      return bench.plug(
        new EmulatedEsp32(profile).install({ id, token, url: arcade.mqttUrl }, join(firmware, 'esp32')),
      );
    }
    const [lcd, oled] = [
      await esp32('lcd', 'simon', ['simon', 'reflex']),
      await esp32('oled', 'snake', ['pong', 'reflex']),
    ];
    const token = await arcade.register({ id: 'uno', game: 'senso', settings: { menu: ['senso', 'survivor'] } });
    const uno = await bench.plug(new EmulatedUno('senso', join(firmware, 'uno')));
    bench.bridge('--port', uno.cable.path, '--id', 'uno', '--box-token', token);
    await arcade.addBox({ id: 'new', game: 'simon' }, BUILDS.simon);
    await Promise.all([shows(lcd, 'Simon', 'Best: 0'), play.sensoIsReady(uno), until(() => bench.isOnline('oled'))]);

    const draws = (name) =>
      eventually(() =>
        expect(oled.oled.picture).toEqual(new Screen().centred(name, 20).centred('down:+ right:OK', 32).bytes),
      );
    const lights = (led) => eventually(() => expect(uno.lit).toEqual([led]));
    await Promise.all([lcd.press('blue'), oled.press('left'), uno.press('green')]);
    await Promise.all([shows(lcd, 'Simon', 'blue:+ yellow:OK'), draws('Pong')]);
    await lights('red');
    await Promise.all([lcd.release('blue'), oled.release('left'), uno.release('green')]);
    await Promise.all([lcd.tap('blue'), oled.tap('down'), uno.tap('red')]);
    await Promise.all([shows(lcd, 'Reflex', 'blue:+ yellow:OK'), draws('Reflex'), lights('yellow')]);
    await Promise.all([lcd.tap('yellow'), oled.tap('right'), uno.tap('yellow')]);
    await eventually(async () =>
      expect((await arcade.get('/api/boxes?ids=lcd,oled,uno')).map(({ game }) => game)).toEqual([
        'reflex',
        'reflex',
        'survivor',
      ]),
    );
    expect((await arcade.get('/api/scores/export')).trim().split('\n')).toHaveLength(1);

    const questions = [{ question: 'Sky?', answers: ['Green', 'Blue'], right: 1 }];
    const boxes = ['lcd', 'uno', 'oled', 'new'];
    const { id } = await arcade.call('POST', '/api/rooms', { game: 'quiz', options: { questions }, boxes });
    const room = () => arcade.get(`/api/rooms/${id}`);
    const host = (action) => arcade.call('POST', `/api/rooms/${id}/${action}`);
    const scores = async () =>
      (await until(async () => ((await room()).hasResult ? room() : false))).seats.map(({ score }) => score);
    await shows(lcd, 'lcd', 'Wait for start');
    // The UNO's presses are stamped by its bridge.
    expect((await room()).seats.map(({ hasClock }) => hasClock)).toEqual([false, true, false, true]);

    await host('start');
    await shows(lcd, 'Question 1/1', 'Choose an answer');
    await Promise.all([lcd.tap('blue'), uno.tap('yellow'), oled.tap('down')]);
    await until(async () => (await room()).seats.filter(({ mark }) => mark === 'done').length === 3);
    await host('next');
    await shows(lcd, 'Right! +1000', 'Score 1000');
    await until(async () => (await room()).play.stage.standings);
    await host('next');
    expect(await scores()).toEqual([1000, 0, 1000, 0]);

    // An emulated board may be slow, so this asks only that each press after the signal is taken for one.
    await arcade.call('PATCH', `/api/rooms/${id}`, { game: 'reflex', options: { rounds: 1 } });
    await host('start');
    await until(() => lcd.lcd.lines[0] === 'GO!' && uno.lit.length === 4);
    await uno.wait(120);
    await Promise.all([lcd.tap('yellow'), uno.tap('green'), oled.tap('pause')]);
    await eventually(async () =>
      expect((await room()).seats.map(({ mark }) => mark)).toEqual(['good', 'good', 'good', undefined]),
    );
    await scores();

    await arcade.call('DELETE', `/api/rooms/${id}/seats/oled`);
    await arcade.call('PATCH', `/api/rooms/${id}`, { game: 'survivor' });
    await until(() => uno.lit.length === 0);
    const since = uno.now;
    await host('start');
    const [colour] = await play.watchShow(uno, since, 1);
    await shows(lcd, 'Level 1', 'Your turn');
    await Promise.all([uno.tap(colour), lcd.tap(colour === 'blue' ? 'yellow' : 'blue')]);
    expect(await scores()).toEqual([0, 1, 0]);
  });
});

// What a running arcade makes of both firmwares' inputs. The two boards play side by side, to save time.
import { describeWith, eventually, until } from '@arcade/testing';
import { Bench, measured } from './bench';
import { EmulatedEsp32 } from './esp32';
import * as play from './play';
import { AVR_TOOLS, MICROPYTHON, SOCAT } from './programs';
import { EmulatedUno } from './uno';

const ROUND_TRIP_MS = 200;

describeWith([...AVR_TOOLS, MICROPYTHON, SOCAT], 'an ESP32 and an UNO', () => {
  const bench = new Bench(['--alert-after-seconds', '1', '--max-lag-ms', '1000']);

  /** Runs a test on a Senso box of each kind. `prepare` gets the board and its network before they are switched on. */
  async function onBoth(name, prepare, run) {
    const boards = { esp32: new EmulatedEsp32('senso'), uno: new EmulatedUno('senso') };
    boards.esp32.keepsHostTime = true;
    const start = async ([kind, board]) => {
      const id = `${name}-${kind}`;
      const token = await bench.arcade.register({ id, game: 'senso' });
      const network = await bench.network();
      prepare({ board, network });
      if (kind === 'esp32') board.install({ id, token, url: network.url });
      await bench.plug(board);
      if (kind === 'uno')
        bench.bridge('--port', board.cable.path, '--id', id, '--box-token', token, '--broker', network.url);
      await until(() => bench.isOnline(id));
      await run({ id, board, network });
    };
    await Promise.all(Object.entries(boards).map(start));
  }

  test('raise alerts for a button that is stuck at power-up, which is no press, and one that sticks while offline', async () => {
    await onBoth(
      'stuck',
      ({ board }) => board.stick('red'),
      async ({ id, board, network }) => {
        network.dead = true;
        await board.press('blue');
        await until(() => network.said('button').length > 0);
        network.cut();
        network.dead = false;
        await eventually(async () => {
          const { alerts } = await bench.arcade.get(`/api/boxes/${id}`);
          const stuck = alerts.filter(({ kind }) => kind === 'stuck-button');
          expect(stuck.map(({ message }) => /"(.*)"/.exec(message)[1]).sort()).toEqual(['blue', 'red']);
        });
        expect(network.said('hello')[0].held).toEqual(['red']);

        await board.release('red');
        const lostPress = { name: 'blue', down: true };
        await eventually(() => expect(network.said('button')).toMatchObject([lostPress, { name: 'red', down: false }]));
      },
    );
  });

  test('are credited with the delay of a slow network', async () => {
    await onBoth(
      'far',
      ({ network }) => (network.delayMs = ROUND_TRIP_MS / 2),
      async ({ id, board, network }) => {
        await until(() => network.said('sync').length >= 6);
        await board.tap('green');
        const [colour] = await play.watchShow(board, board.touchedAt + 1, 1);
        const { matchId } = await until(async () => {
          await board.tap(colour === 'red' ? 'blue' : 'red');
          return (await bench.arcade.get(`/api/leaderboards/senso?box=${id}`)).entries[0];
        });
        const [{ lagMs }] = (await bench.arcade.get(`/api/matches/${matchId}`)).results;
        expect(measured(`${id}, credit, ms`, lagMs)).toBeGreaterThan(ROUND_TRIP_MS * 0.75);
        expect(lagMs).toBeLessThan(ROUND_TRIP_MS * 3);
      },
    );
  });
});

import { describeWith, FAKETIME, spawnArcade, until, WallClock } from '@arcade/testing';
import { Bench } from '../../emulation/src/bench';
import { AVR_TOOLS, SOCAT } from '../../emulation/src/programs';
import { EmulatedUno } from '../../emulation/src/uno';

const HOUR_MS = 3_600_000;

describeWith([...AVR_TOOLS, SOCAT, FAKETIME], 'arcade bridge, while the wall clock is stepped', () => {
  const bench = new Bench();

  test('keeps its board, counts presses upwards, and reports the true uptime', async () => {
    const clock = new WallClock();
    const network = await bench.network();
    const uno = await bench.plug(new EmulatedUno('senso'));
    const args = ['bridge', '--port', uno.cable.path, '--id', 'stepped', '--broker', network.url];
    const bridge = spawnArcade(args, { ...bench.arcade.env, ...clock.env });
    bench.afterwards(() => bridge.stop());

    // A board that resets carries on the same boot, and so the same count of presses.
    for (const [round, offsetMs] of [0, 12 * 365 * 24 * HOUR_MS, -HOUR_MS].entries()) {
      clock.setOffset(offsetMs);
      if (round > 0) uno.reset();
      await until(() => bridge.output.split('stepped: online').length > round + 1);
      await uno.tap('red');
      await until(() => network.said('button').length === 2 * (round + 1));
    }
    const counts = network.said('button').map(({ seq }) => seq);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));

    clock.setOffset(-2 * HOUR_MS);
    const { uptimeS } = await until(() => network.said('health')[0]);
    expect(uptimeS).toBeGreaterThan(0);
    expect(bridge.output).not.toContain('no board answers');
  });
});

import { type Arcade, describeWith, eventually, FAKETIME, startArcade, until, WallClock } from '@arcade/testing';
import { addBusyBox } from './testing/busy-box';

const HOUR_MS = 3_600_000;
const TWELVE_YEARS_MS = 12 * 366 * 24 * HOUR_MS;

describeWith([FAKETIME], 'telemetry on a computer whose clock is set', () => {
  let clock: WallClock;
  let arcade: Arcade;
  beforeAll(async () => {
    clock = new WallClock();
    arcade = await startArcade(clock.env);
  });
  afterAll(() => arcade?.stop());

  const overview = () => arcade.get('/api/ops?range=month');
  const expectPresses = (count) => eventually(async () => expect((await overview()).presses).toBe(count));
  /** Of every year, since a test may run across New Year. */
  async function reportedPlays() {
    const { years } = await arcade.get('/api/ops/report');
    const reports = await Promise.all(years.map((year) => arcade.get(`/api/ops/report?year=${year}`)));
    return reports.reduce((sum, { total }) => sum + total.plays, 0);
  }

  test('goes on counting an hour back', async () => {
    await addBusyBox(arcade, 'desk-1');
    clock.setOffset(-HOUR_MS);
    await addBusyBox(arcade, 'desk-2');
    clock.setOffset(0);
    await expectPresses(4);
  });

  test('years ahead, no server has fallen silent and no box has gone', async () => {
    await until(async () => (await overview()).now.processes.length);
    clock.setOffset(TWELVE_YEARS_MS);
    const { now, gaps } = await overview();
    expect([now.processes.filter(({ silent }) => silent), now.boxesOnline, gaps]).toEqual([[], 2, []]);
    await addBusyBox(arcade, 'desk-3');
    await expectPresses(2);
  });

  test('a start years ahead deletes nothing, and Ops is right again with the clock', async () => {
    await arcade.closeBoxes();
    await arcade.restart();
    expect((await overview()).gaps).toHaveLength(1);
    clock.setOffset(0);
    expect(await overview()).toMatchObject({ presses: 4, gaps: [] });
    await addBusyBox(arcade, 'desk-4');
    await expectPresses(6);
    expect(await reportedPlays()).toBe(4);
  });
});

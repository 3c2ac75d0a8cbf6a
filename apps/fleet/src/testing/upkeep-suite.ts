import { ADMIN } from '@arcade/service';
import { BUILDS } from '@arcade/virtual';
import { importRows } from '../sheets/import';
import { readSheet } from '../sheets/read';
import { CLOCK_STEPS, MINUTE, MONDAY_NOON, type Rig, YEAR } from './rig';

export function describeUpkeep(rig: Rig): void {
  test('2,000 hellos are one write, which gives each box its first game; the same hellos again are none', async () => {
    const ids = Array.from({ length: 2000 }, (_, index) => `b${index}`);
    await importRows(ADMIN, readSheet(Buffer.from(['id', ...ids].join('\n'))), rig.fleet.boxes);
    const writes: number[] = [];
    rig.fleet.registry.onChange((changed) => writes.push(changed.length));
    for (let round = 0; round < 2; round++) {
      for (const id of ids) rig.fleet.upkeep.declare(id, structuredClone(id === 'b7' ? BUILDS.pong : BUILDS.senso));
      await rig.fleet.upkeep.write();
    }
    expect(writes).toEqual([2000]);
    expect(['b6', 'b7'].map((id) => rig.fleet.boxes.get(id).game)).toEqual(['senso', 'pong']);
  });

  test('a suspension lasts a minute, across a restart', async () => {
    await rig.connected('a');
    rig.fleet.upkeep.suspend('a');
    await rig.wait(0);
    await rig.restart();
    await rig.wait(0.9);
    expect(rig.fleet.boxes.get('a').suspendedUntil).toBe(MONDAY_NOON + MINUTE);
    await rig.wait(0.1);
    expect(rig.fleet.boxes.get('a').suspendedUntil).toBeNull();
  });

  test.each(CLOCK_STEPS)(
    'a suspension lasts a minute, and shows its true end, with the clock set %s',
    async (_, step) => {
      await rig.connected('a');
      rig.fleet.upkeep.suspend('a');
      await rig.wait(0);
      rig.wallOffset += step;
      await rig.wait(0.9);
      expect(rig.fleet.boxes.get('a').suspendedUntil).toBe(MONDAY_NOON + step + MINUTE);
      await rig.wait(0.1);
      expect(rig.fleet.boxes.get('a').suspendedUntil).toBeNull();
    },
  );

  test('a suspension lasts a minute at most after a start with the clock behind', async () => {
    await rig.connected('a');
    rig.fleet.upkeep.suspend('a');
    await rig.wait(0);
    rig.wallOffset -= YEAR;
    await rig.restart();
    await rig.wait(1);
    expect(rig.fleet.boxes.get('a').suspendedUntil).toBeNull();
  });
}

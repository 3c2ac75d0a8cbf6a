import { Catalogue } from '@arcade/engine';
import { simon } from '@arcade/rules';
import { newBox } from '@arcade/service';
import { Table } from '../testing/table';
import { tally } from '../testing/tally';
import { setupOf } from './setup';

const CALL = { matchId: 'm', waitsForPress: true, isHeld: true, abandonAfterS: 120, box: { player: 'Ann' } };

const release = (table) =>
  table.tell((cabinet, now) => {
    const { seating, seats } = cabinet.setup;
    const setup = { seating: { ...seating, isHeld: false }, seats: seats.map((seat) => ({ ...seat, isHere: true })) };
    cabinet.update(now, { ...cabinet.setup, ...setup });
  });

test('a call shows its name, and a press there is reported but starts nothing', () => {
  const table = new Table(simon, CALL);
  expect(table.tell((cabinet, now) => cabinet.wake(now)).reports.at(-1)).toMatchObject({ away: [0], ready: [] });
  expect(table.arriveAll().wait(600_000).lcd()).toEqual(['Ann', 'Press a button']);
  expect(table.tap('blue').tap('blue').wait(600_000).lcd()).toEqual(['Ann', 'Get ready']);
  expect(table.reports.at(-1)).toMatchObject({ phase: 'waiting', away: [], ready: [0] });
  expect(release(table).wait(119_000).lcd()).toEqual(['Simon', 'Best: 0']);
});

test('one who has come and then never plays does not keep the box', () => {
  const table = release(new Table(simon, CALL).arriveAll()).wait(120_000);
  expect([table.results, table.reports.at(-1)]).toMatchObject([
    [],
    { phase: 'over', isRecorded: false, isCutShort: false },
  ]);
});

test('a match that is stopped before anyone has played says that it was cut short', () => {
  const table = release(new Table(simon, CALL).arriveAll()).tell((cabinet, now) => cabinet.stop(now));
  expect(table.reports.at(-1)).toMatchObject({ phase: 'over', isRecorded: false, isCutShort: true });
});

test('a match that somebody has walked away from ends, once a contest is waiting for its box', () => {
  const table = new Table(tally, { options: { alone: true } }).arriveAll().tap('tap').wait(600_000);
  expect(table.results).toEqual([]);
  const lobby = { id: 'contest_a_1', isLobby: true, abandonAfterS: 120 };
  const registry = { get: (id) => newBox({ id }), temporarySeatingOf: () => lobby };
  table.tell((cabinet, now) => cabinet.update(now, setupOf(cabinet.setup.seating, registry, new Catalogue([tally]))));
  expect([table.results, table.cabinet.isFree]).toMatchObject([
    [{ recording: { end: { reason: 'abandoned' } } }],
    true,
  ]);
});

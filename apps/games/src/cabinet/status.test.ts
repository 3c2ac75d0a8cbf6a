import { pong } from '@arcade/rules';
import { SimonTable } from '../testing/simon-table';
import { Table } from '../testing/table';
import { WaitingGuests } from '../waiting-guests';
import { statusOf } from './status';

const browser = { box: { source: 'browser' } };
const pongForTwo = () => new Table(pong, { seats: 2, ...browser }).arriveAll().wait(2600);

test('a match is none until it is played, and over once it has its score', () => {
  const box = new SimonTable().arrive();
  expect(statusOf(box.cabinet, 0)).toEqual({ match: 'none' });
  expect(statusOf(box.tap('blue').cabinet, 0)).toEqual({ match: 'playing' });
  const table = pongForTwo().tap('down');
  while (table.results.length === 0) table.wait(100);
  expect(statusOf(table.cabinet, 0)).toEqual({ match: 'over', other: 'here' });
});

test('a player who is away forfeits only a match that has begun', () => {
  expect(statusOf(pongForTwo().leave(1).cabinet, 0)).toEqual({ match: 'none', other: 'away' });
  const table = pongForTwo().tap('down').leave(1);
  expect(statusOf(table.cabinet, 0)).toEqual({ match: 'playing', other: 'away', forfeitAt: 62_600 });
  expect(table.wait(60_000).places).toEqual([[1, 2]]);
});

test('a browser that plays alone is waited for ten minutes, or one if a friend is waiting too', () => {
  const left = () => new SimonTable(browser).arrive().winLevel().leave();
  expect([left().wait(599_999).scores, left().wait(600_000).scores]).toEqual([[], [[1]]]);
  expect(left().change(0, { isWanted: true }).wait(60_000).scores).toEqual([[1]]);
});

test('giving up ends only a match that has begun, and loses it', () => {
  const giveUp = (table) => table.tell((cabinet, now) => cabinet.giveUp(now, 0));
  expect(giveUp(pongForTwo()).results).toEqual([]);
  expect(giveUp(pongForTwo().tap('down')).places).toEqual([[2, 1]]);
});

test("a guest does not wait for a real box's match that nobody has touched for three minutes", () => {
  const isBusyAfter = (ms, options) => {
    const { cabinet, now } = new SimonTable(options).arrive().tap('blue').wait(ms);
    return new WaitingGuests().isBusy(cabinet, now);
  };
  expect([isBusyAfter(179_999), isBusyAfter(180_000), isBusyAfter(180_000, browser)]).toEqual([true, false, true]);
});

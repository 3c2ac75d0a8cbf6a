import { Fleet } from './fleet';

let stored, asked, fleet, isDown;
const ids = () => fleet.read().boxes.map(({ id }) => id);
const settle = () => jest.advanceTimersByTimeAsync(5000);

beforeEach(async () => {
  jest.useFakeTimers();
  [stored, asked, isDown] = [[{ id: 'b10' }, { id: 'b2' }], [], false];
  fleet = new Fleet(async (path) => {
    if (isDown) throw new Error('No answer');
    asked.push(path);
    const wanted = path.split('ids=')[1]?.split(',');
    return structuredClone(stored.filter(({ id }) => wanted?.includes(id) ?? true));
  });
  fleet.subscribe(() => undefined);
  await settle();
});
afterEach(() => jest.useRealTimers());

test('news of a few boxes fetches just those, and leaves the others as they were', async () => {
  const [untouched] = fleet.read().boxes;
  stored = [{ id: 'b2' }, { id: 'b3' }];
  fleet.hear({ type: 'changed', ids: ['b10', 'guest-1'] });
  fleet.hear({ type: 'presence', presence: { box: 'b3' } });
  await settle();
  expect(asked).toEqual(['/api/boxes', '/api/boxes?ids=b10,b3']);
  expect(ids()).toEqual(['b2', 'b3']);
  expect(fleet.read().boxes[0]).toBe(untouched);
});

test("a box's health and its measured link come live, and neither wipes the other", async () => {
  const [health, link] = [{ rssi: -60 }, { roundTripMs: 40, maxLagMs: 300 }];
  for (const news of [{ link }, { health }]) fleet.hear({ type: 'activity', boxes: [{ box: 'b2', ...news }] });
  await settle();
  expect(fleet.read().boxes[0]).toEqual({ id: 'b2', health, link });
  expect(asked).toEqual(['/api/boxes']);
});

test('2,000 boxes connecting at once are one request', async () => {
  for (let box = 0; box < 2000; box++) fleet.hear({ type: 'presence', presence: { box: `b${box}` } });
  await settle();
  expect(asked).toEqual(['/api/boxes', '/api/boxes']);
});

test('while the server is away the boxes stay, and then it catches up by itself', async () => {
  isDown = true;
  stored = [{ id: 'b2' }];
  fleet.hear({ type: 'changed', ids: ['b10'] });
  await settle();
  expect([ids(), fleet.read().error]).toEqual([['b2', 'b10'], 'No answer']);
  isDown = false;
  await settle();
  expect([ids(), fleet.read().error]).toEqual([['b2'], undefined]);
});

import { inTurns } from './turns';

test('every item is seen once and in order, and other work runs between the slices', async () => {
  const items = Array.from({ length: 250 }, (_, n) => n);
  const seen = [];
  setImmediate(() => seen.push('other'));
  await inTurns(items, (slice) => seen.push(...slice));
  expect(seen).toEqual(items.toSpliced(100, 0, 'other'));
});

import { isLit } from '@arcade/protocol';
import fc from 'fast-check';
import { Screen } from './screen';

const rowsOf = ({ bytes }, width, height) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => (isLit(bytes, x, y) ? '#' : '.')).join(''),
  );

test('a rectangle lights just its own pixels, wherever it lies', () => {
  const [place, size] = [fc.integer({ min: -20, max: 140 }), fc.nat(80)];
  const property = fc.property(place, place, size, size, (left, top, width, height) => {
    const isInside = (x, y) => x >= left && x < left + width && y >= top && y < top + height;
    const expected = Array.from({ length: 64 }, (_, y) =>
      Array.from({ length: 128 }, (_, x) => (isInside(x, y) ? '#' : '.')).join(''),
    );
    expect(rowsOf(new Screen().fill(left, top, width, height), 128, 64)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('text has accents, on capitals too, and a cedilla', () => {
  expect(rowsOf(new Screen().text('éÈç', 0, 0), 17, 8)).toEqual([
    '...#...#.........',
    '..#.....#........',
    '.###..#####..####',
    '#...#.#.....#....',
    '#####.####..#....',
    '#.....#.....#....',
    '.###..#####..####',
    '..............#..',
  ]);
});

test('double size doubles every pixel', () => {
  const doubled = rowsOf(new Screen().text('R8', 0, 0), 12, 8).flatMap((row) =>
    Array(2).fill(row.replace(/./g, '$&$&')),
  );
  expect(rowsOf(new Screen().text('R8', 0, 0, 2), 24, 16)).toEqual(doubled);
});

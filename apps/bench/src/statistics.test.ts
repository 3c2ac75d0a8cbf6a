import { meanOf, median, percentile, ratioOf, shareOf } from './statistics';

const near = (value, low, high) => ({
  value: expect.closeTo(value),
  low: expect.closeTo(low),
  high: expect.closeTo(high),
});

test('percentiles run from the least value to the largest', () => {
  expect([0, 50, 100].map((percent) => percentile([30, 10, 200], percent))).toEqual([10, 30, 200]);
  expect(median([4, 1, 2, 3])).toBe(2.5);
});

test('a mean and a ratio have their 95% intervals', () => {
  expect(meanOf([8, 8, 12, 12, 10])).toEqual(near(10, 8.25, 11.75));
  expect(ratioOf({ value: 5, low: 4.85, high: 5.15 }, { value: 10, low: 9.6, high: 10.4 })).toEqual(
    near(0.5, 0.475, 0.525),
  );
});

test('no win in ten matches still leaves room for a share of 28%', () => {
  expect(shareOf(0, 10)).toEqual(near(0, 0, 0.278));
  expect(shareOf(50, 100)).toEqual(near(0.5, 0.404, 0.596));
});

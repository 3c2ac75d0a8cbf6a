import { Cleaner } from './cleaner';

const health = (fields, timestamp = 1000, box = 'desk-1') => ({
  measurement: 'box_health',
  tags: { box, site: null, game: 'simon', source: 'box' },
  fields,
  timestamp,
});

test('a point keeps its declared tags and the fields that it has', () => {
  expect(new Cleaner().clean(health({ rssi: -61, rtt_ms: undefined }))).toEqual({
    measurement: 'box_health',
    tags: { box: 'desk-1', site: '(none)', game: 'simon' },
    fields: { rssi: -61 },
    timestamp: 1000,
  });
});

test.each([
  ['no field', health({})],
  ['a number that JSON could not hold', health({ rssi: null })],
  ['text for a number', health({ rssi: '1' })],
  ['an undeclared field', health({ volts: 5 })],
  ['no time', health({ rssi: -61 }, NaN)],
  ['a fraction for a count', { measurement: 'spool', tags: {}, fields: { bytes: 0.5 }, timestamp: 1000 }],
])('a point with %s is invalid', (_, point) => {
  expect(new Cleaner().clean(point)).toBeUndefined();
});

test('only a point that would overwrite another has its time moved', () => {
  const cleaner = new Cleaner();
  const timeOf = (at, box) => cleaner.clean(health({ rssi: -61 }, at, box)).timestamp;
  expect([1000, 1000, 1001, 900].map((at) => timeOf(at, 'desk-1'))).toEqual([1000, 1001, 1002, 900]);
  expect(timeOf(1000, 'desk-2')).toBe(1000);
});

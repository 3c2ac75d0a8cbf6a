import fc from 'fast-check';
import { printable } from './printable';

test('controls are written out, and text, tabs and line ends stay', () => {
  expect(printable('\x1b[2J\x07\x9b\u202e\rZoé 👩‍🚀\t\\\r\n\n')).toBe(
    '\\u001b[2J\\u0007\\u009b\\u202e\\u000dZoé 👩‍🚀\t\\\r\n\n',
  );
});

test('JSON means the same, and has no control character left', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.integer({ min: 0, max: 0xff }).map((code) => String.fromCharCode(code)) }),
      (text) => {
        const json = printable(JSON.stringify(text));
        expect([JSON.parse(json), /\p{Cc}/u.test(json)]).toEqual([text, false]);
      },
    ),
    { seed: 7 },
  );
});

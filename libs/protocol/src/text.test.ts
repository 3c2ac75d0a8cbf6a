import fc from 'fast-check';
import { z } from 'zod';
import { describeIssues, playerSchema, visibleText } from './text';
import { upSchemas } from './up';

const refusalOf = (value, schema: z.ZodType = playerSchema) => describeIssues(schema.safeParse(value).error.issues);

test.each([
  ['Persian', 'علی\u200Cرضا'],
  ['Hebrew', 'שָׂרָה כהן'],
  ['Arabic', 'مُحَمَّد 2'],
  ['Marathi', 'दर्\u200Dया'],
  ['Sinhala', 'ශ්\u200Dරී'],
  ['Malayalam', 'രാമന്\u200D'],
  ['Bengali', 'র\u200D্যাব'],
  ['Mongolian', 'ᠨᠠᠷ\u180Eᠠ'],
  ['Vietnamese', 'Nguyễn Thị Hằng'],
  ['Yoruba', 'Ọlọ́run'],
  ['Japanese', '葛\u{E0100}城'],
  ['a family', '👨\u200D👩\u200D👧'],
  ['a coder', '👩🏽\u200D💻'],
  ['a rainbow flag', '🏳\uFE0F\u200D🌈'],
  ['a heart and a key', '❤\uFE0F 1\uFE0F\u20E3'],
  ["Wales's flag", '🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}'],
])('a name keeps its joiners and marks: %s', (_, name) => expect(playerSchema.parse(name)).toBe(name));

test.each([
  'A\u200Bnn',
  'A\u200Dn\u200Cn',
  '\u202AAnn\u202C',
  '\u2067A\u200Fn\u061Cn\u2069',
  'An\u00ADn\uFE0F',
  '\u3164 Ann \u2800',
  'Ann\u{E0068}\u{E0069}',
])('%j is Ann', (name) => expect(playerSchema.parse(name)).toBe('Ann'));

test.each(['\u200B', '\u3164', '\u2800', '\u115F\u1160', '\u200D \uFE0F', '\u0301'])('%j is no name', (name) =>
  expect(refusalOf(name)).toBe('must have a character that can be seen'),
);

test('a name that would be shown backwards is refused', () => {
  expect(refusalOf('\u202Etihs')).toBe('must not have a hidden character that reverses its letters');
});

test('whatever the text, nothing in it reorders, nothing invisible leads it, and once is enough', () => {
  const unit = fc.constantFrom(...'a بक्葛👩🏽1\u064E\u0301\u061C\u17B4\u200B\u200C\u200D\u200F\u202E\u2066\u3164\uFE0F');
  const property = fc.property(fc.string({ unit }), (text) => {
    const visible = visibleText(text);
    expect(visible).not.toMatch(/\p{Bidi_Control}|^\p{Default_Ignorable_Code_Point}|\p{Cf}{2}/u);
    expect(visibleText(visible)).toBe(visible);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a text that is far too long is refused before it is normalised', () => {
  const normalize = jest.spyOn(String.prototype, 'normalize');
  expect(refusalOf(`a${'\u0301\u0316'.repeat(100_000)}`)).toBe('must be at most 24 characters');
  expect(normalize).not.toHaveBeenCalled();
  normalize.mockRestore();
});

test('a name of the greatest length may come with its accents apart', () => {
  expect(playerSchema.parse(` ${'ᾂ'.repeat(24).normalize('NFD')} `)).toBe('ᾂ'.repeat(24));
});

test("a hello's part names stay as the firmware spells them", () => {
  const buttons = ['a\u200Bb', 'ab', 'left  arrow'];
  expect(upSchemas.hello.parse({ buttons })).toEqual({ buttons });
});

test('a refusal is one short line, whatever it quotes', () => {
  const keys = Object.fromEntries(Array.from({ length: 80_000 }, (_, n) => [`\u001B[2J\n\u202E${n}`, 0]));
  const refusals = [
    refusalOf(keys, z.strictObject({})),
    refusalOf({ ['\u009B🎮'.repeat(1000)]: 0 }, z.record(z.string(), z.string())),
  ];
  for (const refusal of refusals) expect(refusal).toMatch(/^[^\p{C}]{50,300}$/u);
});

import { upSchemas } from '@arcade/protocol';
import fc from 'fast-check';
import { parseUp } from './intake';

test.each([
  ['health', '{"uptimeS":5,"rttMs":null}', { uptimeS: 5 }],
  ['hello', '{"buttons":["a"],"lcd":null,"boot":null}', { buttons: ['a'] }],
  ['button', '{"name":"a","down":null,"seq":null}', { name: 'a' }],
  ['bye', '{"conn":null}', {}],
])('null in an optional field of %s is no value', (kind, payload, body) => {
  expect(parseUp(kind, payload)).toEqual({ kind, body });
});

test('null in a field that is needed, or a list for a message, is refused', () => {
  expect(parseUp('sensor', '{"name":"lux","value":null}').detail).toMatch(/^sensor: value: /);
  expect(parseUp('health', '[null]').reason).toBe('malformed');
});

test('any bytes give a sound message or a short refusal', () => {
  const fields = fc.constantFrom(...Object.values(upSchemas).flatMap(({ shape }) => Object.keys(shape)), '__proto__');
  const payloads = fc.oneof(
    fc.uint8Array({ maxLength: 5000, size: 'max' }),
    fc.json(),
    fc.dictionary(fields, fc.jsonValue()).map((message) => JSON.stringify(message)),
  );
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(upSchemas)), payloads, (kind, payload) => {
      const outcome = parseUp(kind, payload);
      if (outcome.kind) expect(upSchemas[kind].parse(outcome.body)).toEqual(outcome.body);
      else expect(outcome.detail.length).toBeLessThan(500);
    }),
    { seed: 12, numRuns: 500 },
  );
});

import fc from 'fast-check';
import { OLED_BYTES, OledDecoder, OledEncoder } from './oled';

function frameWith(bytes) {
  const frame = new Uint8Array(OLED_BYTES);
  for (const [at, value] of Object.entries(bytes)) frame[at] = value;
  return frame;
}
const sent = (encoder, frame) => encoder.encode(frame).map((payload) => [...payload]);

test('the first frame clears, a change is one span, and no change is no message', () => {
  const encoder = new OledEncoder(200);
  expect(sent(encoder, frameWith({}))).toEqual([[0x80]]);
  expect(sent(encoder, frameWith({ 130: 7, 132: 9 }))).toEqual([[1, 1, 2, 3, 7, 0, 9]]);
  expect(sent(encoder, frameWith({ 130: 7, 132: 9 }))).toEqual([]);
});

test('a span never crosses into the next page', () => {
  expect(sent(new OledEncoder(200), frameWith({ 127: 1, 128: 2 }))).toEqual([[0x80, 0, 127, 1, 1, 1, 0, 1, 2]]);
});

test('decoding what was sent always gives the drawn frame, within any maxPayload', () => {
  const stroke = fc.tuple(fc.nat(OLED_BYTES - 1), fc.oneof(fc.nat(6), fc.nat(OLED_BYTES)), fc.nat(255));
  const property = fc.property(
    fc.integer({ min: 48, max: 1200 }),
    fc.array(fc.array(stroke), { maxLength: 12 }),
    (maxPayload, frames) => {
      const [encoder, decoder, frame] = [new OledEncoder(maxPayload), new OledDecoder(), new Uint8Array(OLED_BYTES)];
      for (const strokes of frames) {
        for (const [start, length, value] of strokes) frame.fill(value, start, start + length);
        const payloads = encoder.encode(frame);
        expect(payloads.map((payload) => decoder.decode(payload))).toEqual(
          payloads.map((_, n) => (n < payloads.length - 1 ? 'partial' : 'whole')),
        );
        expect(payloads.every(({ length }) => length <= maxPayload)).toBe(true);
        expect(Buffer.compare(decoder.frame, frame)).toBe(0);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('the counter wraps; a lost message is noticed; and a new start mends the picture', () => {
  const [encoder, decoder] = [new OledEncoder(200), new OledDecoder()];
  const step = (value) => encoder.encode(frameWith({ 0: value }))[0];
  for (let value = 1; value < 130; value++) expect(decoder.decode(step(value))).toBe('whole');
  step(0);
  expect([decoder.decode(step(1)), decoder.decode(step(2))]).toEqual(['lost', 'lost']);
  expect(decoder.decode(new OledEncoder(200).encode(frameWith({ 5: 5 }))[0])).toBe('whole');
  expect(decoder.frame).toEqual(frameWith({ 5: 5 }));
});

test.each([[[]], [[0x80, 8, 0, 1, 1]], [[0x80, 0, 127, 2, 1, 1]], [[0x80, 0, 0, 2, 1]], [[0x80, 0]]])(
  '%j is damaged',
  (bytes) => {
    expect(new OledDecoder().decode(Uint8Array.from(bytes))).toBe('lost');
  },
);

test('any bytes are either lost, or are spans that are drawn just as they say', () => {
  const [sound] = new OledEncoder(200).encode(frameWith({ 0: 1, 127: 2, 500: 3, 502: 4, 1023: 5 }));
  const edit = fc.tuple(fc.nat(sound.length), fc.nat(2), fc.array(fc.oneof(fc.nat(8), fc.nat(255)), { maxLength: 2 }));
  const mutated = edit.map(([at, gone, put]) => [...sound].toSpliced(at, gone, ...put));

  /** The picture that a first message describes, if it is sound. */
  function pictureOf([header = 0, ...rest]) {
    if (header < 0x80) return undefined;
    const picture = frameWith({});
    while (rest.length > 0) {
      const [page, column, length] = rest.splice(0, 3);
      if (!length || length > rest.length || page > 7 || column + length > 128) return undefined;
      picture.set(rest.splice(0, length), page * 128 + column);
    }
    return picture;
  }

  const property = fc.property(fc.oneof(fc.array(fc.nat(255), { maxLength: 40 }), mutated), (bytes) => {
    const [decoder, picture] = [new OledDecoder(), pictureOf(bytes)];
    expect(decoder.decode(Uint8Array.from(bytes)) === 'lost').toBe(!picture);
    if (picture) expect(Buffer.compare(decoder.frame, picture)).toBe(0);
    expect(decoder.decode(sound)).toBe('whole');
    expect(Buffer.compare(decoder.frame, pictureOf(sound))).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

import fc from 'fast-check';
import { mutated } from '../../emulation/src/mutations';
import { encodeFrame, FrameReader, MAX_FRAME_BYTES } from './frames';

const byte = fc.oneof(fc.constant(0), fc.nat(255));
const content = fc.array(byte, { minLength: 1, maxLength: MAX_FRAME_BYTES, size: 'max' });
const read = (bytes) => new FrameReader().read(Uint8Array.from(bytes)).map((frame) => [...frame]);

test('a frame is its bytes and their CRC-16, stuffed, between two zeros', () => {
  expect([...encodeFrame([...Buffer.from('123456789')])]).toEqual([0, 12, ...Buffer.from('123456789'), 0x29, 0xb1, 0]);
});

test("the largest frame and an acknowledgement fit in the UNO's receive buffer", () => {
  expect(encodeFrame(Array(MAX_FRAME_BYTES).fill(0)).length + encodeFrame([0x40]).length).toBeLessThanOrEqual(63);
});

test('a frame is found after any noise', () => {
  const property = fc.property(fc.array(byte, { size: 'large' }), content, (noise, bytes) => {
    expect(read([...noise, ...encodeFrame(bytes)]).at(-1)).toEqual(bytes);
  });
  fc.assert(property, { seed: 1 });
});

test('a frame with a flipped bit is dropped', () => {
  const property = fc.property(content, fc.nat(), fc.nat(7), (bytes, place, bit) => {
    const frame = encodeFrame(bytes);
    frame[1 + (place % (frame.length - 2))] ^= 1 << bit;
    expect(read(frame)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a damaged frame is read as it was sent, or not at all', () => {
  const sent = content.chain((bytes) => fc.tuple(fc.constant(bytes), mutated([...encodeFrame(bytes)])));
  const property = fc.property(sent, ([bytes, arrived]) => {
    expect([[], [bytes]]).toContainEqual(read(arrived));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a frame that is too long is dropped, even if it begins with a sound one', () => {
  const [longest, tooLong] = [0, 1].map((more) => [...encodeFrame(Array(MAX_FRAME_BYTES + more).fill(7))]);
  for (const frame of [longest, tooLong]) expect(read(frame.toSpliced(-1, 0, 7, 7))).toEqual([]);
  expect(read(tooLong)).toEqual([]);
});

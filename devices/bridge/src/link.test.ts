import fc from 'fast-check';
import { anyByte, mutated } from '../../emulation/src/mutations';
import { encodeFrame, FrameReader, MAX_FRAME_BYTES } from './frames';
import { Link, MAX_CHUNK_BYTES } from './link';

const [ANNOUNCE, DATA, ACK] = [0x10, 0x30, 0x40];

jest.useFakeTimers();

/** A link whose board has announced itself. */
function opened(outgoing = []) {
  const [received, written] = [[], []];
  const reader = new FrameReader();
  const link = new Link((bytes) => written.push(...reader.read(bytes)), {
    restart: () => {},
    receive: (message) => received.push([...message]),
    next: () => outgoing.shift(),
  });
  link.read(encodeFrame([ANNOUNCE]));
  return { link, received, written };
}

test('each message arrives once and in order, whatever becomes of the tries before it', () => {
  const triesAt = (message, index) => {
    const frame = [...encodeFrame([DATA | (index % 2), ...message])];
    const failed = fc.oneof(mutated(frame), fc.array(anyByte, { maxLength: 120, size: 'max' }), fc.constant(frame));
    return fc.array(failed, { maxLength: 3 }).map((tries) => [...tries.flat(), ...frame]);
  };
  const talk = fc
    .array(fc.array(anyByte, { maxLength: MAX_CHUNK_BYTES, size: 'max' }))
    .chain((messages) => fc.tuple(fc.constant(messages), fc.tuple(...messages.map(triesAt))));
  const property = fc.property(talk, fc.integer({ min: 1, max: 100 }), ([messages, tries], chunkBytes) => {
    const { link, received } = opened();
    const line = tries.flat();
    while (line.length > 0) link.read(Uint8Array.from(line.splice(0, chunkBytes)));
    link.close();
    expect(received).toEqual(messages);
  });
  fc.assert(property, { seed: 1 });
});

test('after any sound frames, a board that starts afresh is heard, and one timer at most is left', () => {
  const control = fc.oneof(fc.constantFrom(ANNOUNCE, DATA, DATA | 1, ACK, ACK | 1), anyByte);
  const frame = fc.tuple(control, fc.array(anyByte, { maxLength: MAX_FRAME_BYTES - 1 }));
  const property = fc.property(fc.array(frame, { size: 'medium' }), (frames) => {
    const { link, received, written } = opened([new Uint8Array(100), new Uint8Array(1)]);
    for (const [first, rest] of frames) link.read(encodeFrame([first, ...rest]));
    expect(jest.getTimerCount()).toBeLessThanOrEqual(1);
    link.read(encodeFrame([ANNOUNCE]));
    link.read(encodeFrame([DATA, 6, 1]));
    link.close();
    expect(received.at(-1)).toEqual([6, 1]);
    expect(written.length).toBeLessThanOrEqual(2 * frames.length + 4);
  });
  fc.assert(property, { seed: 1 });
});

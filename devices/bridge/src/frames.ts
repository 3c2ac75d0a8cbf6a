// A frame on the serial line: its bytes and their CRC-16, with no zero left in them (COBS), between two zeros.

/** A frame this size and an acknowledgement fit in the UNO's receive buffer of 63 bytes together. */
export const MAX_FRAME_BYTES = 49;
const OVERHEAD_BYTES = 3;
const MAX_STUFFED_BYTES = MAX_FRAME_BYTES + OVERHEAD_BYTES;

/** CRC-16/CCITT-FALSE. Over bytes that end in their own checksum, it is 0. */
function checksum(bytes: Iterable<number>): number {
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc;
}

export function encodeFrame(content: readonly number[]): Uint8Array {
  const crc = checksum(content);
  const bytes = [0, ...content, crc >> 8, crc & 0xff, 0];
  const stuffed = bytes.slice(0, -1).map((byte, at) => byte || bytes.indexOf(0, at + 1) - at);
  return Uint8Array.of(0, ...stuffed, 0);
}

/** Finds the sound frames in a stream of bytes. */
export class FrameReader {
  damaged = 0;
  private bytes: number[] = [];

  read(chunk: Uint8Array): Buffer[] {
    const frames: Buffer[] = [];
    for (const byte of chunk) {
      if (byte !== 0) {
        // One byte too many is kept, by which the frame is known to be too long.
        if (this.bytes.length <= MAX_STUFFED_BYTES) this.bytes.push(byte);
      } else if (this.bytes.length > 0) {
        const frame = unstuff(this.bytes.splice(0));
        if (frame) frames.push(frame);
        else this.damaged++;
      }
    }
    return frames;
  }
}

function unstuff(stuffed: number[]): Buffer | undefined {
  if (stuffed.length > MAX_STUFFED_BYTES) return undefined;
  const bytes = Buffer.from(stuffed);
  let at = 0;
  for (; at < bytes.length; at += stuffed[at] ?? 1) bytes[at] = 0;
  const isSound = at === bytes.length && at > OVERHEAD_BYTES && checksum(bytes.subarray(1)) === 0;
  return isSound ? bytes.subarray(1, -2) : undefined;
}

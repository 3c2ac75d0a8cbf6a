// What must be known of MQTT packets before aedes parses them.
import { MAX_CONTROL_PACKET_BYTES, MAX_PACKET_BYTES } from '@arcade/protocol';

const PUBLISH = 3;
const SUBSCRIBE = 8;
const MORE_LENGTH = 0x80;
const MAX_LENGTH_BYTES = 4;

export interface Header {
  type: number;
  /** How many bytes the header has. */
  size: number;
  /** How many it says will follow. Infinity if its length field never ends. */
  length: number;
}

/** The header of the packet that begins at this offset, once all of it has come. */
export function headerAt(bytes: Uint8Array, start: number): Header | undefined {
  const type = (bytes[start] ?? 0) >> 4;
  let length = 0;
  for (let place = 0; place < MAX_LENGTH_BYTES; place++) {
    const byte = bytes[start + 1 + place];
    if (byte === undefined) return undefined;
    length += (byte % MORE_LENGTH) * MORE_LENGTH ** place;
    if (byte < MORE_LENGTH) return { type, size: place + 2, length };
  }
  return { type, size: MAX_LENGTH_BYTES + 1, length: Infinity };
}

export const maxLengthOf = ({ type }: Header): number =>
  type === PUBLISH ? MAX_PACKET_BYTES : MAX_CONTROL_PACKET_BYTES;

/** About how many presses' worth of work a packet is. A payload is only copied, but each filter is a job of its own. */
export const costOf = ({ type, length }: Header): number => 1 + Math.floor(length / (type === PUBLISH ? 512 : 8));

/**
 * Changes a SUBSCRIBE, in place, to ask for QoS 0, which is all that is delivered.
 * aedes 1.2 grants whatever was asked for, even if `authorizeSubscribe` lowers it.
 */
export function askForQos0(bytes: Buffer, start: number, { type, size, length }: Header): void {
  if (type !== SUBSCRIBE) return;
  const end = start + size + length;
  // After the packet's id, each filter is two bytes of length, its text, and its QoS.
  for (let at = start + size + 2; at + 2 < end; at++) {
    at += 2 + bytes.readUInt16BE(at);
    if (at < end && (bytes[at] === 1 || bytes[at] === 2)) bytes[at] = 0;
  }
}

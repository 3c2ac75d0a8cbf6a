// The one kind of packet that play consists of, a QoS 0 PUBLISH, read and written without a general parser.
import type { Payload } from '../bus/bus';

const PUBLISH = 0x30;
const MORE_LENGTH = 0x80;
/** The type, one byte of length, and two for the topic's length. */
const SHORT_HEADER_BYTES = 4;

/** In one buffer, so that a frame costs one write. */
export function publishPacket(topic: Buffer, payload: Payload): Buffer {
  const length = 2 + topic.length + (typeof payload === 'string' ? Buffer.byteLength(payload) : payload.length);
  const lengthBytes = Math.ceil((32 - Math.clz32(length)) / 7);
  const packet = Buffer.allocUnsafe(1 + lengthBytes + length);
  let at = packet.writeUInt8(PUBLISH);
  for (let rest = length; rest > 0; rest >>= 7) packet[at++] = rest >= MORE_LENGTH ? rest | MORE_LENGTH : rest;
  at = packet.writeUInt16BE(topic.length, at);
  packet.set(topic, at);
  if (typeof payload === 'string') packet.write(payload, at + topic.length);
  else packet.set(payload, at + topic.length);
  return packet;
}

/** The payload, if the chunk is exactly one short publish to this topic. */
export function shortPayloadOf(chunk: Buffer, topic: Buffer): string | undefined {
  const start = SHORT_HEADER_BYTES + topic.length;
  const length = chunk.length - 2;
  if (chunk[0] !== PUBLISH || length >= MORE_LENGTH || chunk[1] !== length || chunk.length < start) return undefined;
  if (chunk.readUInt16BE(2) !== topic.length) return undefined;
  for (let at = 0; at < topic.length; at++) if (chunk[SHORT_HEADER_BYTES + at] !== topic[at]) return undefined;
  return chunk.toString('utf8', start);
}

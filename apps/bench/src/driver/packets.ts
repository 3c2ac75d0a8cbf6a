// The one kind of packet that play consists of, a QoS 0 PUBLISH, read and written without a general parser.

const PUBLISH = 0x30;
const MORE_LENGTH = 0x80;
const TOPIC_LENGTH_BYTES = 2;

/** In one buffer, so that a frame costs one write. */
export function publishPacket(topic: Uint8Array, payload: string): Buffer {
  const payloadBytes = Buffer.byteLength(payload);
  const length = TOPIC_LENGTH_BYTES + topic.length + payloadBytes;
  const lengthBytes = Math.ceil((32 - Math.clz32(length)) / 7);
  const packet = Buffer.allocUnsafe(1 + lengthBytes + length);
  let at = packet.writeUInt8(PUBLISH);
  for (let rest = length; rest > 0; rest >>= 7) packet[at++] = rest >= MORE_LENGTH ? rest | MORE_LENGTH : rest;
  at = packet.writeUInt16BE(topic.length, at);
  packet.set(topic, at);
  packet.write(payload, at + topic.length);
  return packet;
}

/** Where a publish's parts lie in its chunk. Its payload follows its topic. */
export interface PublishAt {
  topicStart: number;
  topicEnd: number;
  end: number;
}

/** The packet that begins at this offset, if it is a plain publish of under 16 KiB and is all there. */
export function publishAt(chunk: Uint8Array, start: number): PublishAt | undefined {
  if (start + 2 + TOPIC_LENGTH_BYTES > chunk.length || chunk[start] !== PUBLISH) return undefined;
  let at = start + 1;
  const low = chunk[at++] ?? 0;
  const high = low < MORE_LENGTH ? 0 : (chunk[at++] ?? 0);
  const end = at + (low % MORE_LENGTH) + high * MORE_LENGTH;
  const topicStart = at + TOPIC_LENGTH_BYTES;
  const topicEnd = topicStart + (chunk[at] ?? 0) * 256 + (chunk[at + 1] ?? 0);
  return high < MORE_LENGTH && topicEnd <= end && end <= chunk.length ? { topicStart, topicEnd, end } : undefined;
}

/** Which of these topics, all in ASCII, the packet has. */
export function topicAmong(topics: string[], chunk: Uint8Array, packet: PublishAt): string | undefined {
  const { topicStart, topicEnd } = packet;
  for (const topic of topics) {
    let same = 0;
    while (same < topic.length && chunk[topicStart + same] === topic.charCodeAt(same)) same++;
    if (same === topic.length && topicStart + same === topicEnd) return topic;
  }
  return undefined;
}

import { downTopic, EVENTS_PREFIX, EVENTS_USER, upTopic } from '@arcade/protocol';
import type { Bus, Payload, Subscription } from '../bus/bus';
import { Router } from '../bus/router';
import type { GuardedStream } from './guarded-stream';

const MAX_FILTERS = 32;
const PUBLISH = 0x30;

/** A QoS 0 PUBLISH packet in one buffer, so that a frame costs one write. */
function publishPacket(topic: string, payload: Payload): Buffer {
  const topicBytes = Buffer.byteLength(topic);
  const length = 2 + topicBytes + Buffer.byteLength(payload);
  const packet = Buffer.allocUnsafe(1 + (length < 0x80 ? 1 : length < 0x4000 ? 2 : length < 0x200000 ? 3 : 4) + length);
  let at = packet.writeUInt8(PUBLISH);
  for (let rest = length; rest > 0; rest >>= 7) packet[at++] = rest >= 0x80 ? rest | 0x80 : rest;
  at = packet.writeUInt16BE(topicBytes, at);
  at += packet.write(topic, at);
  if (typeof payload === 'string') packet.write(payload, at);
  else packet.set(payload, at);
  return packet;
}

/** One logged-in connection: what it may say and hear, and the way from the bus to its socket. */
export class Session {
  private readonly readable: string;
  private readonly writable: string | undefined;
  private readonly filters = new Set<string>();
  private readonly router = new Router<true>();
  private feed: Subscription | undefined;

  constructor(
    readonly user: string,
    readonly password: string,
    readonly stream: GuardedStream,
    private readonly bus: Bus,
  ) {
    this.readable = user === EVENTS_USER ? EVENTS_PREFIX : downTopic(user, '');
    this.writable = user === EVENTS_USER ? undefined : upTopic(user, '');
    stream.once('close', () => this.feed?.end());
  }

  get isListening(): boolean {
    return this.filters.size > 0;
  }

  mayPublish(topic: string): boolean {
    return this.writable !== undefined && topic.startsWith(this.writable);
  }

  /** Says whether the filter is allowed, once it is in force. */
  async subscribe(filter: string): Promise<boolean> {
    if (!filter.startsWith(this.readable) || this.stream.destroyed) return false;
    if (!this.filters.has(filter)) {
      if (this.filters.size >= MAX_FILTERS) return false;
      this.filters.add(filter);
      this.router.add(filter, true);
    }
    this.feed ??= this.bus.subscribe(`${this.readable}#`, (topic, payload) => {
      if (this.router.match(topic).length > 0) this.stream.send(publishPacket(topic, payload));
    });
    await this.feed.ready;
    return true;
  }

  unsubscribe(filter: string): void {
    if (this.filters.delete(filter)) this.router.remove(filter, true);
  }
}

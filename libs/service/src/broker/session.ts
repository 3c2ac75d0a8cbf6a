import { downTopic, EVENTS_PREFIX, EVENTS_USER, MAX_PAYLOAD_BYTES, upTopic } from '@arcade/protocol';
import type { Bus, Subscription } from '../bus/bus';
import { Router } from '../bus/router';
import type { GuardedStream } from './guarded-stream';
import { publishAt, publishPacket, topicAmong } from './packets';

const MAX_FILTERS = 32;
const SHORTCUT_KINDS = ['button', 'health', 'sensor', 'hello'] as const;

/** One logged-in connection: what it may say and hear, and the way from the bus to its socket. */
export class Session {
  private readonly readable: string;
  private readonly writable: string | undefined;
  private readonly filters = new Set<string>();
  private readonly router = new Router<true>();
  /** The last topic heard, and its bytes if a filter wants it. In fast play the next one is the same. */
  private lastTopic = '';
  private wanted: Buffer | undefined;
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

  /** From now on, what a box says goes straight to the bus. aedes takes several times as long over it. */
  openShortcut(): void {
    if (this.writable === undefined) return;
    const topics = SHORTCUT_KINDS.map((kind) => upTopic(this.user, kind));
    this.stream.shortcut = (chunk) => {
      let taken = 0;
      for (let packet; (packet = publishAt(chunk, taken)); taken = packet.end) {
        const topic = topicAmong(topics, chunk, packet);
        if (topic === undefined || packet.end - packet.topicEnd > MAX_PAYLOAD_BYTES) break;
        this.bus.publish(topic, chunk.toString('utf8', packet.topicEnd, packet.end));
      }
      return taken;
    };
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
      this.lastTopic = '';
    }
    this.feed ??= this.bus.subscribe(`${this.readable}#`, (topic, payload) => {
      if (topic !== this.lastTopic) this.wanted = this.router.match(topic).length > 0 ? Buffer.from(topic) : undefined;
      this.lastTopic = topic;
      if (this.wanted) this.stream.send(publishPacket(this.wanted, payload));
    });
    await this.feed.ready;
    return true;
  }

  unsubscribe(filter: string): void {
    if (this.filters.delete(filter)) this.router.remove(filter, true);
    this.lastTopic = '';
  }
}

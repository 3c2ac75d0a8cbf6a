import { downTopic, EVENTS_PREFIX, EVENTS_USER, upTopic } from '@arcade/protocol';
import type { Client } from 'aedes';
import { bufferOrText, type Bus, type Payload, type Subscription } from '../bus/bus';
import { Router } from '../bus/router';

const MAX_FILTERS = 32;
/** So that a stream of messages that never pauses still leaves. */
const MOST_HELD_BACK = 16;

/** A write that fails closes the connection, and there is nobody else to tell. */
const ignore = (): void => undefined;

/** One logged-in connection: what it may say and hear, and the way from the bus to its client. */
export class Connection {
  private readonly readable: string;
  private readonly writable: string | undefined;
  private readonly filters = new Set<string>();
  private readonly router = new Router<true>();
  private refusedFilters = 0;
  private sent = 0;
  private feed: Subscription | undefined;

  constructor(
    readonly user: string,
    readonly password: string,
    private readonly client: Client,
    private readonly bus: Bus,
  ) {
    this.readable = user === EVENTS_USER ? EVENTS_PREFIX : downTopic(user, '');
    this.writable = user === EVENTS_USER ? undefined : upTopic(user, '');
    client.conn.once('close', () => this.feed?.end());
  }

  get isOpen(): boolean {
    return !this.client.conn.destroyed;
  }

  get isListening(): boolean {
    return this.filters.size > 0;
  }

  mayPublish(topic: string): boolean {
    return this.writable !== undefined && topic.startsWith(this.writable);
  }

  /** Resolves once the filter is in force, or with the reason why it may not be. */
  async subscribe(filter: string): Promise<string | undefined> {
    if (!filter.startsWith(this.readable)) return `it may hear only what is under ${this.readable}`;
    if (!this.filters.has(filter)) {
      if (this.filters.size >= MAX_FILTERS) return `it has ${MAX_FILTERS} subscriptions already`;
      this.filters.add(filter);
      this.router.add(filter, true);
    }
    if (this.isOpen)
      this.feed ??= this.bus.subscribe(`${this.readable}#`, (topic, payload) => this.send(topic, payload));
    await this.feed?.ready;
    return undefined;
  }

  /** Says whether one more refused filter is worth telling of. A single packet may hold a thousand. */
  countRefusedFilter(): boolean {
    return ++this.refusedFilters <= MAX_FILTERS;
  }

  unsubscribe(filter: string): void {
    if (this.filters.delete(filter)) this.router.remove(filter, true);
  }

  close(): void {
    this.client.conn.destroy();
  }

  private send(topic: string, given: Payload): void {
    if (this.router.match(topic).length === 0) return;
    const payload = bufferOrText(given);
    // aedes writes each packet by itself, a moment later. Those of one frame are held back, to leave in one write.
    const [{ conn }, number] = [this.client, ++this.sent];
    if (conn.writableCorked === 0) conn.cork();
    this.client.publish({ cmd: 'publish', topic, payload, qos: 0, retain: false, dup: false }, ignore);
    setImmediate(() => (number === this.sent || number % MOST_HELD_BACK === 0) && conn.uncork());
  }
}

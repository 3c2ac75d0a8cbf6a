import type { Duplex } from 'node:stream';
import {
  EVENTS_USER,
  kindOf,
  MAX_PACKET_BYTES,
  MAX_PAYLOAD_BYTES,
  type RejectionReason,
  upTopic,
} from '@arcade/protocol';
import type { Client, PublishPacket } from 'aedes';
import type { Bus } from '../bus/bus';
import type { Registry } from '../registry/registry';
import { isSameSecret, randomToken, type Secrets } from '../secrets';
import { GuardedStream } from './guarded-stream';
import { Session } from './session';
import { Speaker } from './speaker';

/** Enough for `mosquitto_pub` beside `mosquitto_sub`, and for connections that died unnoticed. */
const MAX_CONNECTIONS_PER_BOX = 8;
const MAX_EVENT_READERS = 64;
const CONNECT_WITHIN_MS = 10_000;
const KEEPALIVE_CHECK_MS = 1000;
const MAX_UNFINISHED_QOS_2 = 100;
const NOTHING = Buffer.alloc(0);
const SERVER_UNAVAILABLE: number = 3;

/**
 * Ends boxes' MQTT connections and relays them to the bus: the embedded broker when that bus is local, and the
 * gateway's relay for browser boxes when it is not.
 * aedes speaks the protocol, but routes nothing. The bus does, in order and without queues.
 */
export class BoxBroker {
  private readonly sessions = new WeakMap<Client, Session>();
  private readonly sessionsByUser = new Map<string, Session[]>();
  /** Each open connection, and how long it may be silent. */
  private readonly streams = new Map<GuardedStream, number>();
  private readonly watchdog = setInterval(() => this.closeSilent(), KEEPALIVE_CHECK_MS).unref();
  private readonly aedes = new Speaker({
    maxInflightInbound: MAX_UNFINISHED_QOS_2,
    connectTimeout: CONNECT_WITHIN_MS,
    maxClientsIdLength: MAX_PACKET_BYTES,
    preConnect: (client, packet, done) => {
      // A client id counts only within its login, so no box can evict another. Nothing is kept for the absent.
      packet.clientId = `${packet.username}/${packet.clientId || randomToken(8)}`;
      packet.clean = true;
      // aedes does not see every packet, so it cannot judge whether a connection is alive.
      const stream = client.conn as GuardedStream;
      if (packet.keepalive && !stream.destroyed) this.streams.set(stream, packet.keepalive * 1500);
      packet.keepalive = 0;
      done(null, true);
    },
    authenticate: (client, user = '', password, done) => {
      this.logIn(client, user, password?.toString() ?? '').then(
        (accepted) => done(null, accepted),
        (error: Error) => done(Object.assign(error, { returnCode: SERVER_UNAVAILABLE }), false),
      );
    },
    authorizePublish: (client, packet, done) => {
      if (client) this.relay(client, packet);
      // aedes keeps a QoS 2 packet until its handshake is over.
      packet.payload = NOTHING;
      done(null);
    },
    authorizeSubscribe: (client, subscription, done) => {
      void Promise.resolve(this.sessions.get(client)?.subscribe(subscription.topic)).then((allowed) =>
        done(null, allowed ? subscription : null),
      );
    },
  });

  constructor(
    private readonly bus: Bus,
    private readonly registry: Registry,
    private readonly secrets: Secrets,
  ) {
    this.aedes.on('unsubscribe', (filters, client) =>
      filters.forEach((filter) => this.sessions.get(client)?.unsubscribe(filter)),
    );
    this.aedes.on('clientReady', (client) => this.sessions.get(client)?.openShortcut());
    registry.onChange((ids) => {
      for (const { user, password, stream } of ids.flatMap((id) => this.sessionsByUser.get(id) ?? [])) {
        if (!registry.accepts(user, password)) stream.destroy();
      }
    });
  }

  start(): Promise<void> {
    return this.aedes.listen();
  }

  /** Takes over a TCP or TLS socket, or a WebSocket as a stream. */
  handle(socket: Duplex): void {
    const stream = new GuardedStream(socket);
    this.streams.set(stream, Infinity);
    stream.once('close', () => this.streams.delete(stream));
    this.aedes.handle(stream);
  }

  async close(): Promise<void> {
    await new Promise<void>((resolve) => this.aedes.close(resolve));
    clearInterval(this.watchdog);
    for (const stream of this.streams.keys()) stream.destroy();
  }

  private closeSilent(): void {
    const now = performance.now();
    for (const [stream, limitMs] of this.streams) if (now - stream.heardAt > limitMs) stream.destroy();
  }

  private async logIn(client: Client, user: string, password: string): Promise<boolean> {
    const isReader = user === EVENTS_USER;
    if (!(isReader ? isSameSecret(password, this.secrets.eventsToken) : await this.registry.logIn(user, password)))
      return false;
    if (client.conn.destroyed) return false;

    const session = new Session(user, password, client.conn as GuardedStream, this.bus);
    const others = this.sessionsByUser.get(user) ?? [];
    const open = others.filter(({ stream }) => !stream.destroyed);
    if (open.length >= (isReader ? MAX_EVENT_READERS : MAX_CONNECTIONS_PER_BOX)) {
      (open.find(({ isListening }) => !isListening) ?? open[0])?.stream.destroy();
    }
    this.sessions.set(client, session);
    this.sessionsByUser.set(user, [...others, session]);
    session.stream.onOversize = (bytes) =>
      this.reject(user, 'too-large', `a packet of ${bytes} bytes or more closed the connection`);
    session.stream.once('close', () => {
      const rest = this.sessionsByUser.get(user)?.filter((other) => other !== session) ?? [];
      if (rest.length > 0) this.sessionsByUser.set(user, rest);
      else this.sessionsByUser.delete(user);
    });
    return true;
  }

  /**
   * A forbidden message is dropped and the connection kept, as Mosquitto does it. Only plain topics and small payloads
   * go on, since an outside broker would answer any other by closing the one connection that all these boxes share.
   */
  private relay(client: Client, { topic, payload }: PublishPacket): void {
    const session = this.sessions.get(client);
    if (!session) return;
    if (!session.mayPublish(topic)) {
      this.reject(session.user, 'forbidden', `it may not publish to ${JSON.stringify(topic.slice(0, 100))}`);
    } else if (payload.length > MAX_PAYLOAD_BYTES) {
      this.reject(
        session.user,
        'too-large',
        `a payload has ${payload.length} bytes; the limit is ${MAX_PAYLOAD_BYTES}`,
      );
    } else if (topic === upTopic(session.user, kindOf(topic)) && /^[a-z]{1,32}$/.test(kindOf(topic))) {
      this.bus.publish(topic, payload);
    }
  }

  private reject(box: string, reason: RejectionReason, detail: string): void {
    this.bus.send('arcade/internal/rejected', { box, reason, detail });
  }
}

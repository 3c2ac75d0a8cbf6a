import type { Log } from '../log';
import type { Messages } from './messages';
import { Router } from './router';

export type Payload = string | Uint8Array;
export type Listener = (topic: string, payload: Payload) => void;

export type Publisher = (payload: Payload) => void;

/** A payload as MQTT libraries take it, without a copy. */
export const bufferOrText = (payload: Payload): Buffer | string =>
  typeof payload === 'string' ? payload : Buffer.from(payload.buffer, payload.byteOffset, payload.length);

export const textOf = (payload: Payload): string => bufferOrText(payload).toString();

export interface Subscription {
  /** Resolves once the broker has it, or at once while the broker is away: it is then made on connecting. */
  ready: Promise<void>;
  end(): void;
}

/** MQTT at QoS 0 with nothing retained: in order, and at most once. Whatever must not be lost goes by the database. */
export abstract class Bus {
  /** How many messages could not be sent or handled. */
  dropped = 0;
  protected readonly router = new Router<Listener>();

  constructor(protected readonly log: Log) {}

  abstract readonly connected: boolean;

  /** Never queues: while the broker is away, the message is dropped. */
  abstract publish(topic: string, payload: Payload): void;

  abstract subscribe(filter: string, listener: Listener): Subscription;

  /** Calls back each time the broker has come back and the subscriptions are made again. Returns how to stop. */
  abstract onReconnect(listener: () => void): () => void;

  abstract close(): Promise<void>;

  /** `publish`, for a topic that is used many times a second. */
  publisher(topic: string): Publisher {
    return (payload) => this.publish(topic, payload);
  }

  send<Topic extends keyof Messages>(topic: Topic, message: Messages[Topic]): void {
    this.publish(topic, JSON.stringify(message));
  }

  /** For code outside a controller; in one, use `@OnMessage`. */
  on<Topic extends keyof Messages>(topic: Topic, listener: (message: Messages[Topic]) => void): Subscription {
    return this.subscribe(topic, (_, payload) => listener(JSON.parse(textOf(payload)) as Messages[Topic]));
  }

  protected deliver(topic: string, payload: Payload, listeners = this.router.match(topic)): void {
    for (const listener of listeners) {
      try {
        listener(topic, payload);
      } catch (err) {
        this.dropped++;
        this.log.error({ err, topic }, 'A message could not be handled');
      }
    }
  }
}

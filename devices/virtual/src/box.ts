import {
  CLOCK_MODULUS,
  type Down,
  downTopic,
  type Health,
  HEALTH_EVERY_MS,
  kindOf,
  type Parts,
  type Up,
  type UpKind,
  upTopic,
} from '@arcade/protocol';
import mqtt, { type IClientOptions, type MqttClient } from 'mqtt';
import { Panel } from './panel';

export interface BoxOptions {
  /** `mqtt://host:1883` or `ws://host:8080/mqtt`. */
  url: string;
  id: string;
  token: string;
  parts: Parts;
  /** For a box that says `adapts`: the parts that it takes on when it is told what its game needs. */
  adapt?: (needs: Down['needs']) => Parts;
  firmware?: string;
  /** Carries on an earlier boot, as a reloaded page does, so that its paused match goes on. */
  boot?: string;
  /** With `false` it stamps no inputs, like the firmware of 0.1.0. */
  clock?: boolean;
  /** Asks for `status` messages, which reach its listeners. */
  status?: boolean;
  /** Further fields for each health report. */
  health?: () => Health;
  /** For a box whose display is at the end of a cable: calls back once it has caught up, which is when to answer `sync`. */
  whenShown?: (callback: () => void) => void;
  /** Stands between the box and the network, both ways, to simulate a slow one. It must keep the order. */
  lag?: (deliver: () => void, direction: 'up' | 'down') => void;
  mqtt?: IClientOptions;
}

/** `refused`: the broker turned the login down. The box keeps trying until it is closed. */
export type BoxStatus = 'connecting' | 'online' | 'refused' | 'closed';

/** `kind` and `payload` are there when a message caused the change. */
export type BoxListener = (kind?: string, payload?: Uint8Array) => void;

const RECONNECT_MS = 500;
const CONNECT_WITHIN_MS = 5000;
/** After a lost OLED message, more out-of-step ones are on their way; one hello answers for them all. */
const HELLO_AGAIN_MS = 1000;
const BAD_LOGIN_CODES: unknown[] = [4, 5];

const marker = (): string => Math.random().toString(36).slice(2, 10);

/** A box in software, speaking the same MQTT as a real one. Browser boxes, bots and tests all use it. */
export class VirtualBox {
  readonly id: string;
  readonly boot: string;
  /** A box that adapts has a new one for each set of parts. */
  panel: Panel;
  readonly client: MqttClient;
  status: BoxStatus = 'connecting';
  /** How often it has said hello. The server answers each one with the whole picture. */
  hellos = 0;
  private readonly listeners = new Set<BoxListener>();
  private readonly bootedAt = performance.now();
  private readonly healthTimer = setInterval(() => this.reportHealth(), HEALTH_EVERY_MS);
  private readonly held = new Set<string>();
  private conn = marker();
  private seq: number | undefined;
  private grid = 0;
  private helloAt = -Infinity;
  private pingedAt = 0;
  private rttMs: number | undefined;

  constructor(private readonly options: BoxOptions) {
    this.id = options.id;
    this.boot = options.boot ?? marker();
    // A box that carries on a boot cannot know how far its count had got, so it numbers no presses.
    this.seq = options.boot ? undefined : 0;
    this.panel = new Panel(options.parts);
    this.client = mqtt.connect(options.url, {
      username: options.id,
      password: options.token,
      clientId: options.id,
      will: this.will(),
      keepalive: HEALTH_EVERY_MS / 1000,
      connectTimeout: CONNECT_WITHIN_MS,
      reschedulePings: false,
      reconnectPeriod: RECONNECT_MS * (1 + Math.random()),
      reconnectOnConnackError: true,
      resubscribe: false,
      queueQoSZero: false,
      ...options.mqtt,
    });
    this.listen();
  }

  /** Calls back whenever the panel or the status changes other than by the clock. Returns how to stop. */
  onChange(listener: BoxListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** @param at When it happened, by `performance.now()`, if that was earlier. */
  press(button: string, at?: number): void {
    this.button(button, true, at);
  }

  release(button: string, at?: number): void {
    this.button(button, false, at);
  }

  tap(button: string): void {
    this.press(button);
    this.release(button);
  }

  /** Reports a sensor. The `grid` is remembered, and reported again after each hello. */
  sense(name: string, value: number): void {
    if (name === 'grid') this.grid = value;
    this.say('sensor', { name, value, ms: this.stamp() });
  }

  say<Kind extends UpKind>(kind: Kind, message: Up[Kind]): void {
    this.through(
      'up',
      () => this.client.connected && this.client.publish(upTopic(this.id, kind), JSON.stringify(message)),
    );
  }

  hello(): void {
    const { parts } = this.panel;
    const { firmware = 'virtual', clock = true, status } = this.options;
    const held = this.held.size > 0 ? [...this.held] : undefined;
    this.helloAt = performance.now();
    this.hellos++;
    this.say('hello', { ...parts, firmware, boot: this.boot, conn: this.conn, clock, status, held });
    if (parts.grid) this.sense('grid', this.grid);
  }

  /** Switches the box off. The broker sends its last will. */
  async close(): Promise<void> {
    clearInterval(this.healthTimer);
    this.setStatus('closed');
    await this.client.endAsync(true);
  }

  private listen(): void {
    const { client } = this;
    client.on('connect', () => {
      (client.stream as { setNoDelay?: () => void }).setNoDelay?.();
      client.subscribe(downTopic(this.id, '+'), (error) => {
        if (error) return;
        this.hello();
        this.setStatus('online');
      });
    });
    client.on('reconnect', () => {
      this.conn = marker();
      client.options.will = this.will();
    });
    client.on('close', () => this.status === 'online' && this.setStatus('connecting'));
    client.on('error', (error) => 'code' in error && BAD_LOGIN_CODES.includes(error.code) && this.setStatus('refused'));
    client.on('message', (topic, payload) => this.through('down', () => this.obey(kindOf(topic), payload)));
    client.on('packetsend', ({ cmd }) => cmd === 'pingreq' && (this.pingedAt = performance.now()));
    client.on('packetreceive', ({ cmd }) => {
      if (cmd !== 'pingresp') return;
      this.through('up', () =>
        this.through('down', () => (this.rttMs = Math.round(performance.now() - this.pingedAt))),
      );
    });
  }

  private obey(kind: string, payload: Uint8Array): void {
    if (kind === 'rollcall') return this.hello();
    if (kind === 'sync') return this.answerSync(JSON.parse(new TextDecoder().decode(payload)) as Down['sync']);
    if (kind === 'needs') this.adapt(JSON.parse(new TextDecoder().decode(payload)) as Down['needs']);
    const progress = this.panel.obey(kind, payload);
    if (progress === 'lost' && performance.now() - this.helloAt > HELLO_AGAIN_MS) this.hello();
    if (progress === 'whole') this.notify(kind, payload);
  }

  private adapt(needs: Down['needs']): void {
    const parts = this.options.adapt?.(needs);
    if (!parts || JSON.stringify(parts) === JSON.stringify(this.panel.parts)) return;
    this.panel = new Panel(parts);
    this.held.clear();
    this.hello();
  }

  private answerSync({ n }: Down['sync']): void {
    const { whenShown = (answer) => answer() } = this.options;
    whenShown(() => this.say('sync', { n, ms: this.stamp() ?? 0 }));
  }

  private stamp(at = performance.now()): number | undefined {
    return this.options.clock === false ? undefined : Math.floor(at - this.bootedAt) % CLOCK_MODULUS;
  }

  private button(name: string, down: boolean, at?: number): void {
    // A button may go with the parts that it was one of, while a finger is still on it.
    if (this.panel.parts.adapts && !this.panel.parts.buttons?.includes(name)) return;
    if (down) this.held.add(name);
    else this.held.delete(name);
    this.say('button', { name, down, seq: this.seq === undefined ? undefined : ++this.seq, ms: this.stamp(at) });
    this.panel.button(name, down);
    this.notify();
  }

  reportHealth(): void {
    this.say('health', {
      conn: this.conn,
      uptimeS: Math.round((performance.now() - this.bootedAt) / 1000),
      rttMs: this.rttMs,
      ...this.options.health?.(),
    });
  }

  private will(): IClientOptions['will'] {
    return { topic: upTopic(this.id, 'bye'), payload: JSON.stringify({ conn: this.conn }) };
  }

  private through(direction: 'up' | 'down', deliver: () => void): void {
    if (this.options.lag) this.options.lag(deliver, direction);
    else deliver();
  }

  private setStatus(status: BoxStatus): void {
    if (this.status === 'closed' || this.status === status) return;
    this.status = status;
    this.notify();
  }

  private notify(kind?: string, payload?: Uint8Array): void {
    for (const listener of this.listeners) listener(kind, payload);
  }
}

import {
  type Hello,
  kindOf,
  MAX_MESSAGES_PER_SECOND,
  type Parts,
  SILENCE_MS,
  type Up,
  upTopic,
} from '@arcade/protocol';
import type { Box, Bus, Payload, RosterEntry, Subscription } from '@arcade/service';
import { checkParts, isUpKind, parseUp, RateLimit, type Refusal, type UpMessage } from './intake';
import { Outputs } from './outputs';
import type { Activity } from './reports';

const ROLLCALL_EVERY_MS = 1000;
const HELD_WORTH_TELLING_MS = 1000;
const BOOTS_REMEMBERED = 4;

/** Whoever runs the box's game. */
export interface LinkListener {
  /** `reconnected`: on another connection than the last hello's, so something may have been missed. */
  hello(hello: Hello, reconnected: boolean): void;
  offline(): void;
  button(name: string, down: boolean | undefined): void;
  sensor(name: string, value: number): void;
}

export interface LinkContext {
  bus: Bus;
  activity: Activity;
  now(): number;
  /** False while this replica cannot be sure that the box is still its own. */
  mayAct(): boolean;
}

const partsOf = ({ boot, conn, firmware, clock, held, ...parts }: Hello): Parts => parts;

/** The server's end of one box's connection: it checks what the box says, and decides whether the box is there. */
export class Link {
  readonly outputs: Outputs;
  listener: LinkListener | undefined;
  /** Set while the box is online. */
  hello: Hello | undefined;
  /** The last that its sensors have said of its grid, since that hello. */
  grid: number | undefined;
  private isAnnounced = false;
  private readonly subscription: Subscription;
  private readonly rate = new RateLimit();
  /** In the order of the hello's buttons; -1 for one that is up. */
  private heldSince: number[] = [];
  private boots: string[] = [];
  private seq = -1;
  private heardAt = 0;
  private sendsHealth = false;
  private calledAt = -Infinity;

  constructor(
    public box: Box,
    private readonly context: LinkContext,
  ) {
    this.outputs = new Outputs(box.id, context.bus);
    this.outputs.reset(box.parts ?? {}, false, context.now());
    this.subscription = context.bus.subscribe(upTopic(box.id, '+'), (topic, payload) =>
      this.receive(kindOf(topic), payload),
    );
    void this.subscription.ready.then(() => this.rollcall());
  }

  /** Takes in a change of the registry. A broker that throws a box out may send no last will for it. */
  follow(box: Box): void {
    const isThrownOut = box.nonce !== this.box.nonce || box.suspendedUntil !== null;
    this.box = box;
    if (isThrownOut) this.goOffline();
  }

  rollcall(): void {
    if (this.context.mayAct()) this.outputs.send('rollcall', '{}');
  }

  /** Forgets the hello without calling the box offline, when it is the server that has lost touch. */
  forget(): void {
    this.hello = this.grid = undefined;
    this.heardAt = this.context.now();
    this.outputs.reset(this.box.parts ?? {}, false, this.context.now());
  }

  goOffline(): void {
    if (!this.isAnnounced) return;
    this.forget();
    this.listener?.offline();
    this.announce({ online: false });
  }

  checkSilence(now: number): void {
    if ((this.sendsHealth || !this.hello) && now - this.heardAt >= SILENCE_MS) this.goOffline();
  }

  rosterEntry(now: number, withParts: boolean): RosterEntry[] {
    if (!this.hello) return [];
    const held = (this.hello.buttons ?? []).flatMap((name, index): [string, number][] => {
      const since = this.heldSince[index] ?? -1;
      return since >= 0 && now - since >= HELD_WORTH_TELLING_MS ? [[name, now - since]] : [];
    });
    const about = withParts || !this.box.game ? { parts: partsOf(this.hello), firmware: this.hello.firmware } : {};
    return [{ box: this.box.id, held: held.length > 0 ? held : undefined, ...about }];
  }

  close(): void {
    this.subscription.end();
  }

  private receive(kind: string, payload: Payload): void {
    if (!this.context.mayAct()) return;
    const now = (this.heardAt = this.context.now());
    const rate = this.rate.take(now);
    if (rate === 'flooding')
      this.trouble('flooding', `keeps sending over ${MAX_MESSAGES_PER_SECOND} messages a second`);
    // A last will is heard even in a flood: it is the broker speaking.
    if (rate !== 'within' && !(kind === 'bye' && this.hello)) {
      return this.refuse({ reason: 'too-fast', detail: `over ${MAX_MESSAGES_PER_SECOND} messages in a second` });
    }
    if (!isUpKind(kind)) return;

    const message = parseUp(kind, payload);
    if (!message.kind) return this.refuse(message);
    if (message.kind === 'hello') return this.greet(message.body);
    if (!this.hello) return message.kind === 'bye' ? undefined : this.askWho(now);
    const refusal = checkParts(message, this.hello);
    if (refusal) this.refuse(refusal);
    else this.obey(message, this.hello, now);
  }

  private obey({ kind, body }: UpMessage, hello: Hello, now: number): void {
    const { activity } = this.context;
    const isOtherConn = (conn?: string): boolean =>
      conn !== undefined && hello.conn !== undefined && conn !== hello.conn;
    if (kind === 'button') {
      this.button(body, now);
    } else if (kind === 'sensor') {
      if (body.name === 'grid') this.grid = body.value;
      activity.sensed(this.box.id, body.name, body.value);
      this.listener?.sensor(body.name, body.value);
    } else if (kind === 'health') {
      const { conn, ...health } = body;
      this.sendsHealth = true;
      activity.reported(this.box.id, health);
      if (isOtherConn(conn)) this.askWho(now);
    } else if (kind === 'bye' && !isOtherConn(body.conn)) {
      this.goOffline();
    }
  }

  private button({ name, down, seq }: Up['button'], now: number): void {
    if (seq !== undefined && seq <= this.seq) {
      return this.refuse({ reason: 'duplicate', detail: `button seq ${seq} is not above the last, ${this.seq}` });
    }
    this.seq = seq ?? this.seq;
    this.listener?.button(name, down);
    this.heldSince[this.hello?.buttons?.indexOf(name) ?? 0] = down ? now : -1;
    if (down !== false) this.context.activity.pressed(this.box.id, name);
  }

  private greet(hello: Hello): void {
    const { boot, conn, firmware } = hello;
    const before = this.hello;
    const rebooted = boot === undefined || boot !== this.boots.at(-1);
    if (rebooted) {
      // A board never has the same boot twice, so one that comes back is another board's.
      if (boot && this.boots.includes(boot)) this.trouble('twins', 'is the id of two boards, which keep taking turns');
      this.boots = [...this.boots.slice(1 - BOOTS_REMEMBERED), boot ?? ''];
      this.seq = -1;
      this.sendsHealth = false;
    }
    const reconnected = rebooted || !before || conn !== before.conn;
    if (reconnected) {
      this.heldSince = hello.buttons?.map(() => -1) ?? [];
      this.grid = undefined;
    }

    const parts = partsOf(hello);
    this.hello = hello;
    this.outputs.reset(parts, true, this.context.now());
    this.listener?.hello(hello, reconnected);
    if (reconnected || JSON.stringify(hello) !== JSON.stringify(before))
      this.announce({ online: true, parts, firmware, boot });
  }

  private askWho(now: number): void {
    if (now - this.calledAt < ROLLCALL_EVERY_MS) return;
    this.calledAt = now;
    this.rollcall();
  }

  private announce(presence: { online: boolean; parts?: Parts; firmware?: string; boot?: string }): void {
    const { id: box, site } = this.box;
    this.isAnnounced = presence.online;
    this.context.bus.send('arcade/events/presence', { box, site, at: new Date().toISOString(), ...presence });
  }

  private refuse({ reason, detail }: Refusal): void {
    this.context.activity.rejected(this.box.id, reason, detail);
  }

  private trouble(kind: 'flooding' | 'twins', what: string): void {
    this.context.bus.send('arcade/internal/trouble', { box: this.box.id, kind, message: `"${this.box.id}" ${what}.` });
  }
}

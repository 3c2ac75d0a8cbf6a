import { EVENTS_USER, type RejectionReason } from '@arcade/protocol';
import type { Bus } from '../bus/bus';
import type { Log } from '../log';
import type { Registry } from '../registry/registry';

const MINUTE_MS = 60_000;
const LINES_PER_MINUTE = 20;
/** A box tries again about once a second, so none of its own attempts goes uncounted. */
const FAILED_LOGINS_PER_SECOND = 100;

/** Text from the wire, fit for a log and a page. */
export const quoted = (text: string): string => JSON.stringify(text.slice(0, 100).toWellFormed());

/** Leaves a trace of what the broker turns down: on the box's page and in the log, at a rate that no stranger can raise. */
export class Refusals {
  private readonly logged = new Set<string>();
  private minuteEndsAt = 0;
  private failedLogins = 0;
  private secondEndsAt = 0;

  constructor(
    private readonly registry: Pick<Registry, 'get'>,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  /** Something that a client did after logging in. */
  message(user: string, reason: RejectionReason, detail: string): void {
    if (user === EVENTS_USER) this.logOnce(`The integrators' MQTT login was refused something: ${detail}.`);
    else this.bus.send('arcade/internal/rejected', { box: user, reason, detail });
  }

  /** @param user Whoever the client claimed to be. */
  login(user: string, cause: string): void {
    const now = performance.now();
    if (now >= this.secondEndsAt) [this.failedLogins, this.secondEndsAt] = [0, now + 1000];
    if (++this.failedLogins > FAILED_LOGINS_PER_SECOND) return;
    this.logOnce(`The MQTT login ${quoted(user)} was refused: ${cause}.`);
    if (this.registry.get(user)) this.message(user, 'refused-login', cause);
  }

  /** Something that a client did before it had said who it is. */
  stranger(cause: string): void {
    this.logOnce(`An MQTT connection was closed before it logged in: ${cause}.`);
  }

  private logOnce(line: string): void {
    const now = performance.now();
    if (now >= this.minuteEndsAt) {
      this.logged.clear();
      this.minuteEndsAt = now + MINUTE_MS;
    }
    if (this.logged.has(line) || this.logged.size >= LINES_PER_MINUTE) return;
    const isLast = this.logged.add(line).size === LINES_PER_MINUTE;
    this.log.warn(isLast ? `${line} No more of these are logged in this minute.` : line);
  }
}

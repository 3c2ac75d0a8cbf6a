import type { Show } from '@arcade/protocol';

export type EchoTable = Record<string, [mask: number, hertz: number, ms: number]>;

/** A frame's lights and sound as masks and pitches, on the host's clock. */
export interface Signals {
  on: number;
  lights?: Show;
  sound?: Show;
}

/** A held button's tone is cut off on release. This only bounds it. */
const HELD_TONE_MS = 30_000;

/** Gives press feedback for a box that cannot do so itself, by laying it over the frame's own lights and sound. */
export class RemoteEcho {
  table: EchoTable = {};
  private running: { button: string; since: number; mask: number; hertz: number; ms: number } | undefined;

  press(button: string, now: number): boolean {
    const echo = Object.hasOwn(this.table, button) ? this.table[button] : undefined;
    if (echo) this.running = { button, since: now, mask: echo[0], hertz: echo[1], ms: echo[2] };
    return echo !== undefined;
  }

  release(button: string): boolean {
    const ends = this.running?.button === button && this.running.ms === 0;
    if (ends) this.running = undefined;
    return ends;
  }

  layOver(signals: Signals, now: number): Signals {
    if (!this.running) return signals;
    const { since, mask, hertz, ms } = this.running;
    const { on, lights, sound } = signals;
    const cutShort = [lights, sound].some((show) => show && show.since >= since);
    if (cutShort || (ms > 0 && now >= since + ms)) {
      this.running = undefined;
      return signals;
    }
    const tone: Show | undefined = hertz > 0 ? { since, steps: [[hertz, ms || HELD_TONE_MS]] } : sound;
    if (ms === 0) return { on: on | mask, lights, sound: tone };
    return { on, lights: { since, steps: [[on | mask, ms]] }, sound: tone };
  }
}

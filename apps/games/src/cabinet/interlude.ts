import type { Frame } from '@arcade/engine';
import type { Override } from '@arcade/service';
import { notice } from './notices';

/** Something that takes over one box for a while, with the match paused behind it. It runs on the host's clock. */
export interface Interlude {
  /** When it must next be ticked. */
  readonly wakeAt: number;
  readonly frame: Frame;
  button(name: string, down: boolean, now: number): void;
  /** Says whether it goes on. */
  tick(now: number): boolean;
}

/** Presses this soon after a match were still meant for it. */
export const DEAF_MS = 700;
const BLINK_MS = 200;
const TONE_MS = 400;

/** Shows what the operator's console asks for. */
export function override({ leds = [], blink, hertz, lines = [] }: Override, since: number, until: number): Interlude {
  return {
    wakeAt: until,
    frame: {
      ...notice(lines),
      leds: blink ? { show: { since, steps: [[leds, BLINK_MS, BLINK_MS]], repeat: 0 } } : { on: leds },
      sound: hertz
        ? {
            since,
            steps: [
              [hertz, TONE_MS, BLINK_MS],
              [hertz, TONE_MS],
            ],
          }
        : undefined,
    },
    button: () => undefined,
    tick: (now) => now < until,
  };
}

import type { Frame, Led } from '@arcade/engine';
import { type BoxSettings, cellCount, type Parts } from '@arcade/protocol';

const CHASE_STEP_MS = 250;

export const ifAhead = (at: number, now: number): number => (at > now ? at : Infinity);

/** How long a cabinet has been left alone, against its first box's settings. */
export class Idleness {
  constructor(
    public settings: Partial<BoxSettings> | undefined,
    public since: number,
  ) {}

  get abandonAt(): number {
    return this.after(this.settings?.abandonAfterS);
  }

  get attractAt(): number {
    return this.after(this.settings?.attractAfterS);
  }

  get sleepAt(): number {
    return this.after(this.settings?.sleepAfterS);
  }

  nextDeadline(now: number): number {
    return Math.min(ifAhead(this.abandonAt, now), ifAhead(this.attractAt, now), ifAhead(this.sleepAt, now));
  }

  private after(seconds: number | null | undefined): number {
    return this.since + (seconds ?? Infinity) * 1000;
  }
}

/** A running light and an invitation. It is silent, for the sake of whoever works beside it all day. */
export function attractShow(name: string, invitation: string, parts: Parts, since: number): Frame {
  const cells = Array.from({ length: cellCount(parts) }, (_, cell) => cell);
  const leds: Led[] = cells.length > 0 ? cells : (parts.leds ?? []);
  return {
    leds: { show: { since, steps: leds.map((led) => [[led], CHASE_STEP_MS]), repeat: 0 } },
    lcd: [name, invitation],
    oled: (screen) => screen.centred(name, 12, name.length > 7 ? 1 : 3).centred(invitation, 48),
  };
}

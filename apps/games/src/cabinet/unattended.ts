import type { Frame, Led } from '@arcade/engine';
import { type BoxSettings, cellCount, type Parts } from '@arcade/protocol';

type Limit = 'abandonAfterS' | 'attractAfterS' | 'sleepAfterS';
const LIMITS: Limit[] = ['abandonAfterS', 'attractAfterS', 'sleepAfterS'];
const CHASE_STEP_MS = 250;

/** How long a cabinet has been left alone, against its host's settings. */
export class Idleness {
  constructor(
    public settings: BoxSettings,
    public since: number,
  ) {}

  isPast(limit: Limit, now: number): boolean {
    return now >= this.deadline(limit);
  }

  nextDeadline(now: number): number {
    let next = Infinity;
    for (const limit of LIMITS) if (!this.isPast(limit, now)) next = Math.min(next, this.deadline(limit));
    return next;
  }

  private deadline(limit: Limit): number {
    return this.since + (this.settings[limit] ?? Infinity) * 1000;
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

import type { BoxInfo } from '@arcade/protocol/http/boxes';

export interface RoundTripWords {
  /** Such as `42 ms`. A box without a clock may have none. */
  time: string | undefined;
  /** Who measured that time. */
  source: string;
  /** Whether its presses are credited, short enough for a tile. */
  credit: string;
  /** The same in sentences, with what to do. */
  explanation: string;
  isTooSlow: boolean;
}

const milliseconds = (ms: number): string => `${Math.round(ms)} ms`;

/** What to say of an online box's round trip. */
export function roundTripOf({ link, health }: Pick<BoxInfo, 'link' | 'health'>): RoundTripWords {
  if (!link) {
    return {
      time: health?.rttMs === undefined ? undefined : `Ping ${milliseconds(health.rttMs)}`,
      source: 'by the box itself',
      credit: 'not credited',
      explanation: 'Not credited: presses count when they arrive, since the box sends no clock. Update its firmware.',
      isTooSlow: false,
    };
  }

  const { roundTripMs, maxLagMs } = link;
  const measured = { time: milliseconds(roundTripMs), source: 'by the server', isTooSlow: false };
  if (maxLagMs === 0) {
    const explanation = 'Not credited: presses count when they arrive, since the arcade runs with --max-lag-ms 0.';
    return { ...measured, credit: 'not credited', explanation };
  }
  if (Math.round(roundTripMs) <= maxLagMs) {
    const explanation = `Credited: presses count when they were made, on a link of up to ${milliseconds(maxLagMs)}.`;
    return { ...measured, credit: 'credited', explanation };
  }
  const lateBy = milliseconds(roundTripMs - maxLagMs);
  const explanation = `Partly credited: the server makes up for ${milliseconds(maxLagMs)}, so presses count ${lateBy} late.`;
  return { ...measured, credit: 'partly credited', explanation, isTooSlow: true };
}

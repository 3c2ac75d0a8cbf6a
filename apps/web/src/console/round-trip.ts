import type { BoxInfo } from '@arcade/protocol/http/boxes';

type Measures = Pick<BoxInfo, 'link' | 'health'>;

/** The server's measure, or else the box's own. A box without a clock may have neither. */
export function roundTripMsOf({ link, health }: Measures): number | undefined {
  const ms = link?.roundTripMs ?? health?.rttMs;
  return ms === undefined ? undefined : Math.round(ms);
}

/** How far an online box's presses count from when they were made, and if not at all, why. */
export function creditOf({ link }: Measures): 'fully' | 'partly' | 'off' | 'clockless' {
  if (!link) return 'clockless';
  if (link.maxLagMs === 0) return 'off';
  return Math.round(link.roundTripMs) <= link.maxLagMs ? 'fully' : 'partly';
}

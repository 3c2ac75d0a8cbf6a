import type { AlertKind } from '@arcade/protocol/http/alerts';
import type { BoxInfo, GameInfo } from '@arcade/protocol/http/boxes';

export const ALERT_NAMES: Record<AlertKind, string> = {
  offline: 'Offline',
  flapping: 'Flapping',
  twins: 'Two boards',
  'stuck-button': 'Stuck button',
  'silent-button': 'Silent button',
  'weak-signal': 'Weak signal',
  'slow-round-trip': 'Slow round trip',
  'missing-parts': 'Missing parts',
  flooding: 'Flooding',
  'game-failed': 'Game failed',
  'storage-failed': 'Cannot save',
  'disk-low': 'Disk nearly full',
};

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

export const momentOf = (at: string): string => MOMENT.format(new Date(at));

export function durationOf(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ['s', 1];
  return `${Math.round(seconds / size)} ${unit}`;
}

export const countOf = (count: number): string => `${count.toLocaleString()} ${count === 1 ? 'box' : 'boxes'}`;

export function stateOf({ online, parts, suspendedUntil }: BoxInfo): string {
  if (online) return 'Online';
  if (suspendedUntil) return 'Suspended';
  return parts ? 'Offline' : 'Not yet connected';
}

/** What a box is doing in a temporary seating, if it is in one. */
export function seatingOf({ seating }: BoxInfo, games: GameInfo[]): string | undefined {
  if (!seating) return undefined;
  const game = games.find(({ id }) => id === seating.game)?.name ?? seating.game;
  return seating.isAwaited ? `Awaited at ${game}` : `At ${game} for now`;
}

import type { Contest, ContestSummary } from '@arcade/protocol/http/contests';
import { momentText } from '../shell/formats';
import type { Texts } from '../shell/texts';

/** Keeps a right-to-left name from reordering the words around it, where a `<bdi>` cannot be used. */
export const isolated = (name: string): string => `\u2068${name}\u2069`;

export const playersText = (players: string[]): string => players.map(isolated).join(' – ');

/** @param round From 1. */
export function roundText(t: Texts, { format, bracket }: Pick<Contest, 'format' | 'bracket'>, round: number): string {
  if (format === 'best-score') return t('contest.try', { round });
  return t('contest.round', { round, toGo: bracket.length - round });
}

export const stateText = (t: Texts, { state, isClosing }: ContestSummary & { isClosing?: boolean }): string =>
  isClosing ? t('contest.closing') : t(`contest.state.${state}`);

/** In the device's time zone, which it names. Today's date is left out. */
export function timeText(t: Texts, at: string | number): string {
  if (new Date(at).toDateString() !== new Date().toDateString()) return momentText(t, at, undefined);
  return t.intl.formatTime(at, { timeZoneName: 'short' });
}

/** Its game, its format and its times. */
export function outlineText(t: Texts, { gameName, format, state, startsAt, endsAt }: ContestSummary): string {
  return [
    gameName,
    t(`contest.format.${format}`),
    state === 'planned' && startsAt && t('contest.starts', { moment: timeText(t, startsAt) }),
    state !== 'finished' && endsAt && t('contest.ends', { moment: timeText(t, endsAt) }),
  ]
    .filter(Boolean)
    .join(' · ');
}

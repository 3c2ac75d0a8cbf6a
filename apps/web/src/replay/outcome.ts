import { type AnyRecording, placesOf } from '@arcade/engine';
import type { Texts } from '../shell/texts';

/** How a seat did, and why if the match was cut short. It goes by place, since a winner may have fewer points. */
export function outcomeText(t: Texts, { end }: Pick<AnyRecording, 'end'>, seat: number): string | undefined {
  const places = placesOf(end);
  const place = places[seat];
  if (places.length > 2) return t('outcome.place', { place, of: places.length });
  if (places.length === 1) return end.reason === 'finished' ? undefined : t('outcome.cut-short');
  if (end.seat !== undefined) return t(end.seat === seat ? 'outcome.left' : 'outcome.other-left');
  const result = places[0] === places[1] ? 'draw' : place === 1 ? 'won' : 'lost';
  return t(end.reason === 'finished' ? 'outcome.finished' : 'outcome.unfinished', { result });
}

import { type AnyRecording, placesOf } from '@arcade/engine';

/** How a seat did against the other people. It goes by place, since a winner may have fewer points. */
export function outcomeOf({ end }: Pick<AnyRecording, 'end'>, seat: number): string | undefined {
  const places = placesOf(end);
  const place = places[seat];
  if (places.length === 1) return undefined;
  if (places.length > 2) return `Place ${place} of ${places.length}`;
  if (places[0] === places[1]) return 'A draw';
  return place === 1 ? 'Won' : 'Lost';
}

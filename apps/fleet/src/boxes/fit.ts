// What a box's game asks of it.
import { type Catalogue, missingParts } from '@arcade/engine';
import type { Parts } from '@arcade/protocol';
import type { Box } from '@arcade/service';
import { Refusal } from '../refusal';

interface Demands {
  needs: Parts;
  /** The parts last found to meet them. */
  metBy?: Parts;
  allowsOpponent: boolean;
}

/** Alerts ask this of every box every second. The registry never changes a box in place. */
const known = new WeakMap<Box['options'], { game: string | null; demands: Demands }>();

/** None for a box with no game, or with a game or options that this arcade no longer has. */
export function demandsOf({ game: id, options }: Box, catalogue: Catalogue): Demands {
  const cached = known.get(options);
  if (cached?.game === id) return cached.demands;
  const game = catalogue.find(id);
  const parsed = game?.options.safeParse(options);
  const demands =
    game && parsed?.success
      ? { needs: game.needs(parsed.data), allowsOpponent: game.allowsOpponent?.(parsed.data) ?? false }
      : { needs: {}, allowsOpponent: false };
  known.set(options, { game: id, demands });
  return demands;
}

export const firstGameFor = (parts: Parts | null, catalogue: Catalogue): string | null =>
  (parts && catalogue.fitting(parts)[0]?.id) ?? null;

export const takesOpponent = (box: Box, catalogue: Catalogue): boolean => demandsOf(box, catalogue).allowsOpponent;

/** Why a box cannot play its host's game, which may be its own, if it is known to lack the parts. */
export function misfitOf({ id, parts }: Box, host: Box, catalogue: Catalogue): string | undefined {
  const demands = demandsOf(host, catalogue);
  if (!parts || parts === demands.metBy) return undefined;
  const missing = missingParts(parts, demands.needs);
  if (missing.length === 0) return void (demands.metBy = parts);
  const fitting = catalogue.fitting(parts).map((game) => game.id);
  const mend = fitting.some((game) => game === host.game)
    ? `It fits ${host.game} with the default options`
    : `It fits: ${fitting.join(', ') || 'no game'}`;
  // A screen that is missing says it all; the buttons that go with it would only be noise.
  const lacks = missing[0] === 'OLED' ? 'OLED' : missing.join(', no ');
  return `Box "${id}" cannot play ${host.game}: it has no ${lacks}. ${mend}.`;
}

export function checkCanPlay(box: Box, host: Box, catalogue: Catalogue): void {
  const misfit = misfitOf(box, host, catalogue);
  if (misfit) throw new Refusal(409, misfit);
}

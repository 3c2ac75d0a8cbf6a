import type { Game, Language, Seat, Setup } from '@arcade/engine';
import type { Box } from '@arcade/service';

/** What a cabinet plays, and on which boxes: the host, then its opponent if it has one. */
export interface Lineup {
  game: Game;
  options: unknown;
  boxes: [Box] | [Box, Box];
}

/** Equal for lineups under which the same match can go on. A box's name, player or settings may change freely. */
export const keyOf = ({ game, options, boxes }: Lineup): string =>
  JSON.stringify([game.id, game.version, options, boxes.map((box) => box.id)]);

export const seatAt = (index: number): Seat => (index === 0 ? 0 : 1);

export const seatsOf = ({ boxes }: Lineup): Setup['seats'] => boxes.length;

export const variantOf = (lineup: Lineup): string => lineup.game.variant(lineup.options, seatsOf(lineup));

export const languageOf = ({ options }: Lineup): Language =>
  (options as { language?: unknown } | null)?.language === 'fr' ? 'fr' : 'en';

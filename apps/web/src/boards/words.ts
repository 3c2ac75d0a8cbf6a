import type { BoardIndex, Period, Score } from '@arcade/protocol/http/scores';

/** From the shortest to the longest. */
export const PERIOD_NAMES: Record<Period, string> = {
  day: 'Today',
  week: 'This week',
  month: 'This month',
  all: 'All time',
};
export const PERIODS = Object.keys(PERIOD_NAMES) as Period[];

const VARIANT_NAMES = new Map([
  ['simon 2', 'Two colours'],
  ['simon 3', 'Three colours'],
  ['pong match-3', 'Best of 3'],
  ['pong match-5', 'Best of 5'],
  ['pong human', 'Two players'],
  ['seega human', 'Two players'],
]);

export const variantName = (game: string, variant: string): string =>
  VARIANT_NAMES.get(`${game} ${variant}`) ?? variant.charAt(0).toUpperCase() + variant.slice(1);

export const gameName = (index: BoardIndex | undefined, game: string): string =>
  index?.games.find(({ id }) => id === game)?.name ?? game;

export const whereOf = ({ source, boxName }: Score): string => (source === 'browser' ? 'Browser' : boxName);

/** Who made a score, as well as it is known. */
export const whoOf = ({ player, source, boxName }: Score): string =>
  player ?? (source === 'browser' ? 'A visitor' : boxName);

export const keyOf = ({ matchId, seat }: Pick<Score, 'matchId' | 'seat'>): string => `${matchId}/${seat}`;

// What a TV shows, as its address says: /tv?site=Hall&source=box&games=simon,snake&periods=day&seconds=20
import type { MatchEvent, Source } from '@arcade/protocol';
import type { BoardName, Period, TimeRange } from '@arcade/protocol/http/scores';
import { PERIODS, SOURCES } from '../words';

const USUAL_PERIODS: Period[] = ['day', 'week', 'all'];
const USUAL_SECONDS = 12;
const LONGEST_SECONDS = 3600;

export interface Channel {
  scope: { site?: string; source?: Source };
  /** Empty for all. */
  games: string[];
  /** From the shortest to the longest. */
  periods: Period[];
  /** Its boards take the place of the periods', and go by the period `all`. */
  range?: TimeRange;
  slideMs: number;
  /** Periods and sources that were asked for and do not exist. */
  ignored: { given: string; known: string[] }[];
}

export function channelOf(params: URLSearchParams): Channel {
  const list = (name: string): string[] => (params.get(name) ?? '').toLowerCase().match(/[^,\s]+/g) ?? [];
  const periods = PERIODS.filter((period) => list('periods').includes(period));
  const unknown = (name: string, known: string[]): Channel['ignored'] =>
    list(name).flatMap((value) => (known.includes(value) ? [] : { given: `${name}=${value}`, known }));
  const seconds = Number(params.get('seconds'));
  return {
    scope: { site: params.get('site') || undefined, source: SOURCES.find((source) => list('source').includes(source)) },
    games: list('games'),
    periods: periods.length > 0 ? periods : USUAL_PERIODS,
    slideMs: 1000 * (seconds >= 1 ? Math.min(seconds, LONGEST_SECONDS) : USUAL_SECONDS),
    ignored: [...unknown('periods', PERIODS), ...unknown('source', SOURCES)],
  };
}

/** @param range As the server has read it. Without one, as when it was refused, the TV shows its periods. */
export const withRange = (channel: Channel, range: TimeRange | undefined): Channel =>
  range ? { ...channel, periods: ['all'], range: { from: range.from, to: range.to } } : channel;

const showsGame = ({ games }: Channel, game: string): boolean => games.length === 0 || games.includes(game);

export function carries(channel: Channel, match: Pick<MatchEvent, 'game' | 'site' | 'source'>): boolean {
  const { site, source } = channel.scope;
  const isFromSource = source ? match.source === source : match.source !== 'bot';
  return isFromSource && (!site || match.site === site) && showsGame(channel, match.game);
}

/** The boards to cycle through: game by game, each from its shortest period. */
export function slidesOf(channel: Channel, played: BoardName[]): BoardName[] {
  return played
    .filter(({ game, period }) => period === 'all' && showsGame(channel, game))
    .flatMap((board) => channel.periods.map((period) => ({ ...board, period })))
    .filter((slide) => played.some((board) => idOf(board) === idOf(slide)));
}

export const idOf = ({ game, variant, period }: BoardName): string => `${game}/${variant}/${period}`;

// What the leaderboards page shows, as its address says: /boards/snake?period=day&site=Hall&page=2
import type { Source } from '@arcade/protocol';
import type { BoardIndex, Period, TimeRange } from '@arcade/protocol/http/scores';
import { withQuery } from '../../shell/api';
import { rangeIn } from '../range';
import { PERIODS, SOURCES } from '../words';

export type View = 'boxes' | 'hidden';

/** What is left out is the default. */
export interface Choices extends TimeRange {
  game?: string;
  variant?: string;
  period?: Period;
  site?: string;
  box?: string;
  source?: Source;
  view?: View;
  page?: number;
}

/** The views beside the top scores. A browser's box lasts one visit, so it has no best. */
export const viewsFor = ({ box, source }: Choices, isOperator: boolean): View[] => [
  ...(box || source === 'browser' ? [] : (['boxes'] as const)),
  ...(isOperator ? (['hidden'] as const) : []),
];

/** A period, source, view or page that there cannot be gives way to the default, which the filters then show. */
export function choicesIn(game: string | undefined, params: URLSearchParams, isOperator: boolean): Choices {
  const text = (name: string): string | undefined => params.get(name) || undefined;
  const oneOf = <Value>(name: string, values: Value[]): Value | undefined =>
    values.find((value) => value === text(name));
  const scope = { site: text('site'), box: text('box'), source: oneOf('source', SOURCES) };
  const range = rangeIn(params);
  const page = Number(text('page'));
  return {
    game,
    variant: text('variant'),
    ...(range ?? { period: oneOf('period', PERIODS) }),
    ...scope,
    view: oneOf('view', viewsFor(scope, isOperator)),
    page: Number.isInteger(page) && page > 1 ? page : undefined,
  };
}

/** Where no game or variant is named, a board that has something to see. */
export function withBoard(choices: Choices, { games, played }: BoardIndex): Choices & { game: string } {
  const fitting = played.filter(({ game }) => game === (choices.game ?? game));
  const board = fitting.find(({ period }) => period === (choices.period ?? 'all')) ?? fitting[0];
  const game = choices.game ?? board?.game ?? games[0]?.id ?? '';
  const variant = choices.variant ?? board?.variant ?? games.find(({ id }) => id === game)?.variants[0];
  return { ...choices, game, variant };
}

/** A change of anything else goes back to the first page. */
export function addressOf(choices: Choices, changes: Choices): string {
  const { game, ...query } = { ...choices, page: undefined, ...changes };
  return withQuery(game ? `/boards/${game}` : '/boards', query);
}

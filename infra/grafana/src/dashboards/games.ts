import { boxVariables, dashboardOf, pickAny } from '../dashboard';
import { countedOverTime, from, overTime, picked, PICKED_BOXES } from '../influxql';
import { bars, figure, lines, list } from '../panels';

const matches = from('match', PICKED_BOXES, picked('source'));
const BY_BOARD = 'GROUP BY "game", "variant"';

export const games = dashboardOf(
  'arcade-games',
  'Games and leaderboards',
  [...boxVariables(), pickAny('source', 'match')],
  [
    figure('Plays', `SELECT count("score") ${matches}`, { width: 6 }),
    figure('Time played', `SELECT sum("duration_ms") ${matches}`, { unit: 'ms', width: 6 }),
    figure('Median match', `SELECT median("duration_ms") ${matches}`, { unit: 'ms', width: 6, none: '-' }),
    figure('Boxes played', `SELECT count("plays") FROM (SELECT count("score") AS "plays" ${matches} GROUP BY "box")`, {
      width: 6,
    }),

    bars('Plays by game', `SELECT count("score") ${matches} ${countedOverTime('game')}`, { alias: '$tag_game' }),
    bars('Plays by site', `SELECT count("score") ${matches} ${countedOverTime('site')}`, { alias: '$tag_site' }),

    list(
      'Boards',
      `SELECT count("score") AS "Plays", max("score") AS "Best", median("score") AS "Median" ${matches} ${BY_BOARD}`,
      { Plays: {}, Best: {}, Median: {} },
    ),
    list(
      'Top ten of each board',
      `SELECT top("score", 10) AS "Score", "box", "match_id" ${matches} ${BY_BOARD}`,
      { Score: {} },
      { timed: true },
    ),

    lines('Best score', `SELECT max("score") ${matches} ${overTime('game', 'variant')}`, {
      alias: '$tag_game $tag_variant',
    }).spanNulls(true),
    lines('Median match length', `SELECT median("duration_ms") ${matches} ${overTime('game')}`, {
      alias: '$tag_game',
      unit: 'ms',
    }).spanNulls(true),
  ],
);

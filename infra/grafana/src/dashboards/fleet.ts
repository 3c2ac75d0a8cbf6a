import { boxVariables, dashboardOf } from '../dashboard';
import { countedOverTime, from, fromLately, overTime, PICKED_BOXES } from '../influxql';
import { LIMITS } from '../limits';
import { bars, figure, lines, list } from '../panels';

const [health, presence, presses, matches, rejected, alerts] = (
  ['box_health', 'presence', 'presses', 'match', 'rejected', 'alert'] as const
).map((measurement) => from(measurement, PICKED_BOXES));

const onlineNow = `SELECT last("online") AS "online" ${fromLately('presence', PICKED_BOXES)} GROUP BY "box"`;
const eachMinute = `SELECT max("online") AS "online" ${presence} GROUP BY time(1m), "box"`;
const allEachMinute = `SELECT sum("online") AS "online" FROM (${eachMinute}) WHERE $timeFilter GROUP BY time(1m)`;

export const fleet = dashboardOf('arcade-fleet', 'Fleet overview', boxVariables(), [
  figure('Online now', `SELECT sum("online") FROM (${onlineNow})`),
  figure('Plays', `SELECT count("score") ${matches}`),
  figure('Presses', `SELECT sum("count") ${presses}`),
  figure('Median round trip', `SELECT median("round_trip_ms") ${health}`, {
    unit: 'ms',
    limit: LIMITS.roundTripMs,
    none: '-',
  }),
  figure('Disconnects', `SELECT sum("disconnects") ${presence}`),
  figure('Rejected messages', `SELECT sum("count") ${rejected}`, { limit: LIMITS.rejected }),

  bars('Plays by game', `SELECT count("score") ${matches} ${countedOverTime('game')}`, { alias: '$tag_game' }),
  lines('Boxes online', `SELECT max("online") AS "online" FROM (${allEachMinute}) WHERE $timeFilter ${overTime()}`).min(
    0,
  ),

  lines(
    'Round trip',
    `SELECT median("round_trip_ms") AS "median", max("round_trip_ms") AS "worst", median("rtt_ms") AS "own ping" ${health} ${overTime()}`,
    {
      unit: 'ms',
      limit: LIMITS.roundTripMs,
    },
  ),
  bars('Rejected messages by reason', `SELECT sum("count") ${rejected} ${countedOverTime('reason')}`, {
    alias: '$tag_reason',
  }),

  list(
    'Most played',
    `SELECT count("score") AS "Plays", sum("duration_ms") AS "Time played" ${matches} GROUP BY "box"`,
    { Plays: {}, 'Time played': { unit: 'ms' } },
    { width: 8 },
  ),
  list(
    'Weakest links',
    `SELECT mean("round_trip_ms") AS "Round trip", last("max_lag_ms") AS "Credit", mean("rssi") AS "Signal" ${health} GROUP BY "box"`,
    {
      'Round trip': { unit: 'ms', limit: LIMITS.roundTripMs },
      Credit: { unit: 'ms' },
      Signal: { unit: 'dBm', limit: LIMITS.signalDbm },
    },
    { width: 8 },
  ),
  list(
    'Presence',
    `SELECT last("online") AS "Online", sum("disconnects") AS "Disconnects" ${presence} GROUP BY "box"`,
    { Online: { limit: { warn: 1, bad: 0.5 } }, Disconnects: { limit: LIMITS.disconnects } },
    { width: 8 },
  ),

  list(
    'Latest alerts',
    `SELECT "message", "open", "box", "site", "kind" ${alerts} ORDER BY time DESC LIMIT 100`,
    {},
    { width: 24, timed: true },
  ),
]);

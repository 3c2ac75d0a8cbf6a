import { boxVariables, dashboardOf, pickOne } from '../dashboard';
import { countedOverTime, from, fromLately, overTime, PICKED_BOXES } from '../influxql';
import { LIMITS } from '../limits';
import { bars, figure, lines, list } from '../panels';

const [health, presence, presses, sensors, matches, rejected] = (
  ['box_health', 'presence', 'presses', 'sensor', 'match', 'rejected'] as const
).map((measurement) => from(measurement, PICKED_BOXES));

const signal = { unit: 'dBm', limit: LIMITS.signalDbm };
const roundTrip = { unit: 'ms', limit: LIMITS.roundTripMs };

export const box = dashboardOf('arcade-box', 'One box', boxVariables(pickOne), [
  figure('Online now', `SELECT last("online") ${fromLately('presence', PICKED_BOXES)}`, {
    unit: 'bool_yes_no',
    limit: { warn: 1, bad: 0.5 },
    none: '-',
  }),
  figure('Uptime', `SELECT last("uptime_s") ${health}`, { unit: 's', none: '-' }),
  figure('Signal', `SELECT last("rssi") ${health}`, { ...signal, none: '-' }),
  figure('Round trip', `SELECT last("round_trip_ms") ${health}`, { ...roundTrip, none: '-' }),
  figure('Plays', `SELECT count("score") ${matches}`),
  figure('Disconnects', `SELECT sum("disconnects") ${presence}`, { limit: LIMITS.disconnects }),

  bars('Presses by button', `SELECT sum("count") ${presses} ${countedOverTime('button')}`, { alias: '$tag_button' }),
  lines('Online', `SELECT min("online") AS "online" ${presence} ${overTime()}`).min(0).decimals(0),

  lines('Signal over time', `SELECT mean("rssi") AS "signal" ${health} ${overTime()}`, { ...signal, width: 8 }),
  lines(
    'Round trip over time',
    `SELECT mean("round_trip_ms") AS "mean", max("round_trip_ms") AS "worst", mean("rtt_ms") AS "own ping", last("max_lag_ms") AS "credit" ${health} ${overTime()}`,
    {
      ...roundTrip,
      width: 8,
    },
  ),
  lines('Free memory', `SELECT min("free_bytes") AS "free" ${health} ${overTime()}`, { unit: 'bytes', width: 8 }),

  lines('Sensors', `SELECT mean("value") ${sensors} ${overTime('sensor')}`, { alias: '$tag_sensor' }),
  bars('Rejected messages', `SELECT sum("count") ${rejected} ${countedOverTime('reason')}`, { alias: '$tag_reason' }),

  list(
    'Latest plays',
    `SELECT "score", "duration_ms" AS "length", "game", "variant", "match_id" ${matches} ORDER BY time DESC LIMIT 50`,
    { Time: { unit: 'dateTimeAsLocal' }, length: { unit: 'ms' } },
    { width: 24, timed: true },
  ),
]);

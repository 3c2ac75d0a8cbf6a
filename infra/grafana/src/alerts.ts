import type { Query, Rule } from '@grafana/grafana-foundation-sdk/alerting';
import { TypeReduceBuilder, TypeThresholdBuilder } from '@grafana/grafana-foundation-sdk/expr';
import { DATASOURCE, from, target } from './influxql';
import { LIMITS } from './limits';

const EXPRESSION = { type: '__expr__', uid: '__expr__' };
const SECONDS_PER_MINUTE = 60;

/** A rule as a provisioning file has it, where its group says the rest. */
export type ProvisionedRule = Omit<Rule, 'folderUID' | 'orgID' | 'ruleGroup'>;

type Threshold = ['gt' | 'lt', number];

/** Grafana has had `gte` only since 2025. A thousandth is less than one of a count, and a microsecond of a delay. */
const atLeast = (limit: number): Threshold => ['gt', limit - 0.001];

interface Watch {
  uid: string;
  title: string;
  /** What to do about it. Grafana adds the query's tags as labels. */
  summary: string;
  /** Gives a series for each thing that is watched, whose last value is judged. */
  query: string;
  minutes: number;
  firesAt: Threshold;
  critical?: boolean;
  /** Whether to hear nothing at all is itself the trouble. */
  firesOnSilence?: boolean;
}

const WATCHES: Watch[] = [
  {
    uid: 'service-silent',
    title: 'A service has stopped reporting',
    summary: 'It is down, or telemetry cannot reach the broker or InfluxDB. Look at its /health and its log.',
    // The window is long so that a silent service stays in it. The present minute may not have a report yet.
    query: `SELECT moving_average(count("rss_bytes"), 2) ${from('service')} GROUP BY time(1m), "service" fill(0)`,
    minutes: 6 * 60,
    firesAt: ['lt', 1],
    critical: true,
    firesOnSilence: true,
  },
  {
    uid: 'outbox-backlog',
    title: 'Results are not reaching the leaderboards',
    summary: 'They are safe in the outbox. Check that the scoreboard service runs.',
    query: `SELECT min("outbox_depth") ${from('service')}`,
    minutes: 2,
    firesAt: atLeast(LIMITS.outboxDepth.bad),
    critical: true,
  },
  {
    uid: 'ticks-late',
    title: 'The games service is falling behind',
    summary: 'Play stutters. Give it more CPU, or add a replica.',
    query: `SELECT median("tick_p99_ms") ${from('service')} GROUP BY "service", "replica"`,
    minutes: 5,
    firesAt: atLeast(LIMITS.delayMs.bad),
  },
  {
    uid: 'points-dropped',
    title: 'Telemetry has been dropped',
    summary: 'The Ops page says how much and why.',
    query: `SELECT sum("dropped") ${from('spool')}`,
    minutes: 15,
    firesAt: atLeast(LIMITS.dropped.bad),
  },
  {
    uid: 'box-flapping',
    title: 'A box keeps disconnecting',
    summary: 'Check its power supply and its Wi-Fi.',
    query: `SELECT sum("disconnects") ${from('presence')} GROUP BY "box", "site"`,
    minutes: 15,
    firesAt: atLeast(LIMITS.disconnects.bad),
  },
  {
    uid: 'box-weak-signal',
    title: 'A box has a weak signal',
    summary: 'Move it or the access point.',
    query: `SELECT median("rssi") ${from('box_health')} GROUP BY "box", "site"`,
    minutes: 10,
    firesAt: ['lt', LIMITS.signalDbm.bad],
  },
  {
    uid: 'box-slow',
    title: 'A box has a slow round trip',
    summary: 'Its Wi-Fi is crowded or far away, or saves power.',
    query: `SELECT median("round_trip_ms") ${from('box_health', '"box" !~ /^guest-/')} GROUP BY "box", "site"`,
    minutes: 10,
    firesAt: atLeast(LIMITS.roundTripMs.bad),
  },
  {
    uid: 'box-rejected',
    title: "A box's messages are being rejected",
    summary: "The box's page in the console lists them, with reasons.",
    query: `SELECT sum("count") ${from('rejected')} GROUP BY "box", "site"`,
    minutes: 5,
    firesAt: atLeast(LIMITS.rejected.bad),
  },
];

function ruleOf({ uid, title, summary, query, minutes, firesAt, critical, firesOnSilence }: Watch): ProvisionedRule {
  const [type, value] = firesAt;
  const latest = new TypeReduceBuilder().refId('B').datasource(EXPRESSION).expression('A').reducer('last');
  const threshold = new TypeThresholdBuilder()
    .refId('C')
    .datasource(EXPRESSION)
    .expression('B')
    .conditions([{ evaluator: { type, params: [value] } }]);
  const relativeTimeRange = { from: minutes * SECONDS_PER_MINUTE, to: 0 };
  const data: Query[] = [
    { refId: 'A', datasourceUid: DATASOURCE.uid, relativeTimeRange, model: target(query, 'time_series').build() },
    { refId: 'B', datasourceUid: EXPRESSION.uid, model: latest.build() },
    { refId: 'C', datasourceUid: EXPRESSION.uid, model: threshold.build() },
  ];
  return {
    uid: `arcade-${uid}`,
    title,
    condition: 'C',
    data,
    for: '2m',
    // When InfluxDB is away, one rule says so and not all of them.
    noDataState: firesOnSilence ? 'Alerting' : 'OK',
    execErrState: firesOnSilence ? 'Alerting' : 'KeepLast',
    annotations: { summary },
    labels: { severity: critical ? 'critical' : 'warning' },
  };
}

export const rules = WATCHES.map(ruleOf);

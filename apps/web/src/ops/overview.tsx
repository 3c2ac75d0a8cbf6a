import type { Chart as ChartData, OpsRange, Overview } from '@arcade/protocol/http/ops';
import { type ReactNode, useEffect } from 'react';
import { ErrorNotice, Loading } from '../shell/notices';
import { operatorApi } from '../shell/operator';
import { useApi } from '../shell/use-api';
import { Chart } from './chart';
import { count, counted, milliseconds, orNone, sumOf, type TimeStyle, timeText } from './format';
import type { Series } from './plot';
import { RankingCard } from './ranking';
import { Servers } from './servers';
import { TelemetryCard } from './telemetry-card';
import { Tile } from './tile';
import { useGames } from './use-games';

export const RANGES = ['hour', 'day', 'week', 'month'] as const;

const REFRESH_MS = 5000;
const SLOW_ROUND_TRIP_MS = 100;

const SPANS: Record<OpsRange, { name: string; axisStyle: TimeStyle; legendStyle: TimeStyle }> = {
  hour: { name: 'the last hour', axisStyle: 'clock', legendStyle: 'clock' },
  day: { name: 'the last 24 hours', axisStyle: 'clock', legendStyle: 'moment' },
  week: { name: 'the last 7 days', axisStyle: 'weekday', legendStyle: 'moment' },
  month: { name: 'the last 30 days', axisStyle: 'date', legendStyle: 'date' },
};

/** The name and colour of each series but the games. */
const LOOKS: Record<string, [label: string, colour: string]> = {
  boxes: ['Boxes', 'series-3'],
  guests: ['Guests', 'series-2'],
  p50: ['Median', 'series-6'],
  p95: ['95th percentile', 'series-5'],
  press: ['Press to command', 'series-1'],
  tick: ['Tick lateness', 'series-5'],
  loop: ['Event loop', 'series-2'],
  alert: ['Alerts', 'series-4'],
  disconnect: ['Disconnects', 'series-1'],
  malformed: ['Malformed', 'series-5'],
  'unknown-part': ['Unknown part', 'series-2'],
  'too-fast': ['Too fast', 'series-6'],
  'too-large': ['Too large', 'series-3'],
  duplicate: ['Duplicate', 'muted'],
  forbidden: ['Forbidden', 'text'],
  'refused-login': ['Refused login', 'muted'],
  'connection-closed': ['Closed by the broker', 'muted'],
};

const seriesOf = (chart: ChartData): Series[] =>
  chart.map(({ label: id, values }) => {
    const [label, colour] = LOOKS[id] ?? [id, 'muted'];
    return { label, colour, values };
  });

const totalOf = (chart: ChartData): number => sumOf(chart.flatMap(({ values }) => values));

export function OverviewPage({ range }: { range: OpsRange }): ReactNode {
  const { data, error, reload } = useApi<Overview>(`/api/ops?range=${range}`, operatorApi);
  const gameOf = useGames();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [reload]);
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading />;

  const { charts, rankings, now, step, timeZone } = data;
  const span = SPANS[range];
  const timeline = { ...span, timeZone, times: data.times.map((time) => Date.parse(time)) };
  const since = timeText(rankings.since, 'date', timeZone);
  return (
    <>
      <ErrorNotice error={error ?? now.influx?.problem ?? undefined} />
      <Headlines overview={data} span={span.name} />
      <div className="ops-grid">
        <Chart
          wide
          title={`Plays by ${step}`}
          shape="bars"
          timeline={timeline}
          series={charts.plays.map(({ label, values }) => ({ ...gameOf(label), values }))}
          empty={`No match has ended in ${span.name}.`}
        />
        <RankingCard title="Most played" since={since} boxes={rankings.played} colour="accent" empty="No plays yet." />
        <Chart
          wide
          title="Errors"
          shape="bars"
          timeline={timeline}
          series={seriesOf(charts.errors)}
          empty={`No disconnects, alerts or rejected messages in ${span.name}.`}
        />
        <RankingCard title="Most errors" since={since} boxes={rankings.troubled} colour="bad" empty="All is well." />
        <Chart
          title="Peak online"
          shape="lines"
          timeline={timeline}
          series={seriesOf(charts.online)}
          empty="Nothing yet."
        />
        <Chart
          title="Round trip"
          shape="lines"
          timeline={timeline}
          series={seriesOf(charts.roundTripMs)}
          format={milliseconds}
          empty="None has been measured."
        />
        <Chart
          title="Server delay, worst p99"
          shape="lines"
          timeline={timeline}
          series={seriesOf(charts.delayMs)}
          format={milliseconds}
          empty="Nothing yet."
        />
        <Servers processes={now.processes} />
        <TelemetryCard overview={data} span={span.name} />
      </div>
      <p className="muted small">Times are in {timeZone}.</p>
    </>
  );
}

function Headlines({ overview, span }: { overview: Overview; span: string }): ReactNode {
  const { charts, now, presses, dropped, gaps } = overview;
  const [median, p95] = charts.roundTripMs.map(({ values }) => values.findLast((ms) => ms !== null));
  const errors = totalOf(charts.errors);
  const lost = sumOf(dropped.map((drop) => drop.count));
  return (
    <dl className="ops-tiles">
      <Tile name="Boxes online" value={count(now.boxesOnline)}>
        of {count(now.boxes)}, plus {counted(now.guestsOnline, 'guest')}
      </Tile>
      <Tile name="Plays" value={count(totalOf(charts.plays))}>
        {counted(presses, 'press', 'presses')}
      </Tile>
      <Tile
        name="Round trip"
        value={orNone(median, milliseconds)}
        tone={median && median >= SLOW_ROUND_TRIP_MS ? 'warn' : undefined}
      >
        {typeof p95 === 'number' ? `median; p95 ${milliseconds(p95)}` : 'none measured'}
      </Tile>
      <Tile name="Errors" value={count(errors)} tone={errors > 0 ? 'warn' : 'good'}>
        in {span}
      </Tile>
      <Tile name="Telemetry dropped" value={count(lost)} tone={lost > 0 ? 'bad' : gaps[0] ? 'warn' : 'good'}>
        {gaps[0] && `and ${counted(gaps.length, 'gap')} `}in {span}
      </Tile>
    </dl>
  );
}

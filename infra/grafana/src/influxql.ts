import type { Builder, Dataquery } from '@grafana/grafana-foundation-sdk/cog';
import type { Measurement } from '../../../apps/telemetry/src/influx/measurements';

export const DATASOURCE = { type: 'influxdb', uid: 'arcade-influxdb' };

/** A raw InfluxQL query, as Grafana's InfluxDB datasource takes it. The SDK has no builder for these. */
export interface Target extends Dataquery {
  refId: string;
  datasource: typeof DATASOURCE;
  query: string;
  rawQuery: true;
  resultFormat: 'time_series' | 'table';
  /** A series' name, in which `$col` is its column and `$tag_box` its box. */
  alias?: string;
}

export function target(query: string, resultFormat: Target['resultFormat'], alias?: string): Builder<Target> {
  const model = { refId: 'A', datasource: DATASOURCE, query, rawQuery: true, resultFormat, alias } as const;
  return { build: () => ({ ...model, _implementsDataqueryVariant: () => undefined }) };
}

/** Keeps to what the variables of these tags have picked. Inside a pattern, Grafana escapes whatever a site is called. */
export const picked = (...tags: string[]): string => tags.map((tag) => `"${tag}" =~ /^$${tag}$/`).join(' AND ');

export const PICKED_BOXES = picked('site', 'box', 'game');

/** The FROM and WHERE of a query over the dashboard's time range. */
export const from = (measurement: Measurement, ...conditions: string[]): string =>
  `FROM "${measurement}" WHERE ${[...conditions, '$timeFilter'].join(' AND ')}`;

/** The same for what holds now, whatever the time range. Every box has a presence point each minute. */
export const fromLately = (measurement: Measurement, ...conditions: string[]): string =>
  `FROM "${measurement}" WHERE ${[...conditions, 'time > now() - 90s'].join(' AND ')}`;

/** For a level, where a step without points is a gap. */
export const overTime = (...tags: string[]): string =>
  `GROUP BY ${['time($__interval)', ...tags.map((tag) => `"${tag}"`)].join(', ')}`;

/** For a count, where a step without points is zero. */
export const countedOverTime = (...tags: string[]): string => `${overTime(...tags)} fill(0)`;

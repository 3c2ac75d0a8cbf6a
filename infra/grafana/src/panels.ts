import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import * as stat from '@grafana/grafana-foundation-sdk/stat';
import * as table from '@grafana/grafana-foundation-sdk/table';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';
import { DATASOURCE, target } from './influxql';
import type { Limit } from './limits';

export type Panel = stat.PanelBuilder | table.PanelBuilder | timeseries.PanelBuilder;

interface Look {
  /** One of Grafana's unit ids. */
  unit?: string;
  limit?: Limit;
  /** Out of 24. */
  width?: number;
}

const BOX_LINK = {
  title: 'Open this box',
  url: '/d/arcade-box?var-box=${__value.raw}&${__url_time_range}',
};

function thresholdsOf(limit: Limit | undefined): dashboard.ThresholdsConfigBuilder {
  const thresholds = new dashboard.ThresholdsConfigBuilder().mode(dashboard.ThresholdsMode.Absolute);
  if (!limit) return thresholds.steps([{ value: null, color: 'text' }]);
  const { warn, bad } = limit;
  const [base, top] = bad < warn ? ['red', 'green'] : ['green', 'red'];
  return thresholds.steps([
    { value: null, color: base },
    ...(warn === bad ? [] : [{ value: Math.min(warn, bad), color: 'orange' }]),
    { value: Math.max(warn, bad), color: top },
  ]);
}

/** One figure. A count of nothing has no row in InfluxDB, so `none` says what to show then. */
export function figure(title: string, query: string, look: Look & { none?: string } = {}): stat.PanelBuilder {
  const { unit = 'locale', limit, width = 4, none = '0' } = look;
  return new stat.PanelBuilder()
    .title(title)
    .datasource(DATASOURCE)
    .withTarget(target(query, 'time_series'))
    .span(width)
    .height(4)
    .unit(unit)
    .noValue(none)
    .thresholds(thresholdsOf(limit))
    .graphMode(common.BigValueGraphMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']));
}

/** Levels over time. Each series is named by `alias`, by default after its column. */
export function lines(title: string, query: string, look: Look & { alias?: string } = {}): timeseries.PanelBuilder {
  const { unit = 'short', limit, width = 12, alias = '$col' } = look;
  const marks = limit ? common.GraphThresholdsStyleMode.Dashed : common.GraphThresholdsStyleMode.Off;
  return new timeseries.PanelBuilder()
    .title(title)
    .datasource(DATASOURCE)
    .withTarget(target(query, 'time_series', alias))
    .interval('1m')
    .span(width)
    .height(8)
    .unit(unit)
    .thresholds(thresholdsOf(limit))
    .thresholdsStyle(new common.GraphThresholdsStyleConfigBuilder().mode(marks))
    .colorScheme(new dashboard.FieldColorBuilder().mode(dashboard.FieldColorModeId.PaletteClassic))
    .lineWidth(2)
    .fillOpacity(10)
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi))
    .legend(new common.VizLegendOptionsBuilder().showLegend(true));
}

/** Counts over time, stacked. */
export function bars(title: string, query: string, look: Look & { alias?: string } = {}): timeseries.PanelBuilder {
  return lines(title, query, look)
    .maxDataPoints(96)
    .drawStyle(common.GraphDrawStyle.Bars)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal))
    .lineWidth(0)
    .fillOpacity(80)
    .min(0);
}

/** A table, sorted by the first of `columns`, the worst or the most on top. A box in it links to its dashboard. */
export function list(
  title: string,
  query: string,
  columns: Record<string, Look>,
  { width = 12, timed = false } = {},
): table.PanelBuilder {
  const [[sortBy, { limit: order }] = ['Time', {}]] = Object.entries(columns);
  const panel = new table.PanelBuilder()
    .title(title)
    .datasource(DATASOURCE)
    .withTarget(target(query, 'table'))
    .span(width)
    .height(9)
    .filterable(true)
    .sortBy([new common.TableSortByFieldStateBuilder().displayName(sortBy).desc(!order || order.bad >= order.warn)])
    .overrideByName('box', [{ id: 'links', value: [BOX_LINK] }]);
  if (!timed) panel.withTransformation({ id: 'organize', options: { excludeByName: { Time: true } } });

  for (const [name, { unit = 'locale', limit }] of Object.entries(columns)) {
    panel.overrideByName(name, [
      { id: 'unit', value: unit },
      { id: 'thresholds', value: thresholdsOf(limit).build() },
      { id: 'custom.cellOptions', value: { type: 'color-text' } },
    ]);
  }
  return panel;
}

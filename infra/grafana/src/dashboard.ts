import {
  type Dashboard,
  DashboardBuilder,
  DashboardCursorSync,
  DashboardLinkBuilder,
  DashboardLinkType,
  QueryVariableBuilder,
  VariableRefresh,
  VariableSort,
} from '@grafana/grafana-foundation-sdk/dashboard';
import type { Measurement } from '../../../apps/telemetry/src/influx/measurements';
import { DATASOURCE, picked } from './influxql';
import type { Panel } from './panels';

const TAG = 'arcade';

/** Picks one value of a tag, from among those that the variables `within` leave. */
export function pickOne(tag: string, measurement: Measurement, ...within: string[]): QueryVariableBuilder {
  const where = within.length > 0 ? ` WHERE ${picked(...within)}` : '';
  return new QueryVariableBuilder(tag)
    .label(tag.replace(/^./, (first) => first.toUpperCase()))
    .datasource(DATASOURCE)
    .query(`SHOW TAG VALUES FROM "${measurement}" WITH KEY = "${tag}"${where}`)
    .refresh(VariableRefresh.OnTimeRangeChanged)
    .sort(VariableSort.NaturalAsc);
}

/** "All" is a pattern, since a list of 2,000 boxes would make every query enormous. */
export function pickAny(tag: string, measurement: Measurement, ...within: string[]): QueryVariableBuilder {
  return pickOne(tag, measurement, ...within)
    .multi(true)
    .includeAll(true)
    .allValue('.*')
    .current({ text: 'All', value: '$__all' });
}

export const boxVariables = (pickBox = pickAny): QueryVariableBuilder[] => [
  pickAny('site', 'presence'),
  pickBox('box', 'presence', 'site'),
  pickAny('game', 'presence'),
];

export function dashboardOf(uid: string, title: string, variables: QueryVariableBuilder[], panels: Panel[]): Dashboard {
  const others = new DashboardLinkBuilder('Arcade').type(DashboardLinkType.Dashboards).tags([TAG]).keepTime(true);
  const builder = new DashboardBuilder(title)
    .uid(uid)
    .tags([TAG])
    .time({ from: 'now-6h', to: 'now' })
    .refresh('1m')
    .tooltip(DashboardCursorSync.Crosshair)
    // The SDK's default placement would fold the links away in a menu.
    .link({ build: () => ({ ...others.build(), placement: undefined }) })
    .variables(variables);
  panels.forEach((panel, index) => builder.withPanel(panel.id(index + 1)));
  return builder.build();
}

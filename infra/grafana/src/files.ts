import { rules } from './alerts';
import { box } from './dashboards/box';
import { fleet } from './dashboards/fleet';
import { games } from './dashboards/games';
import { services } from './dashboards/services';
import { DATASOURCE } from './influxql';

const FOLDER = 'Arcade Fleet';

export const dashboards = { fleet, box, games, services };

/** Grafana fills in the variables from its environment as it starts. */
const datasource = {
  ...DATASOURCE,
  name: 'Arcade InfluxDB',
  access: 'proxy',
  isDefault: true,
  url: '$ARCADE_GRAFANA_INFLUX_URL',
  user: '$ARCADE_GRAFANA_INFLUX_USER',
  jsonData: { version: 'InfluxQL', dbName: '$ARCADE_GRAFANA_INFLUX_DB', httpMode: 'POST' },
  secureJsonData: { password: '$ARCADE_GRAFANA_INFLUX_PASSWORD' },
};

const provider = {
  name: 'arcade',
  type: 'file',
  folder: FOLDER,
  options: { path: '/etc/grafana/provisioning/dashboards/arcade' },
};

const group = { orgId: 1, name: 'Arcade', folder: FOLDER, interval: '1m', rules };

/** What provisioning/ holds, by path, as plain data: the SDK's objects also carry marker functions. */
export const files = JSON.parse(
  JSON.stringify({
    'datasources/arcade.yaml': { apiVersion: 1, datasources: [datasource] },
    'alerting/arcade.yaml': { apiVersion: 1, groups: [group] },
    'dashboards/arcade.yaml': { apiVersion: 1, providers: [provider] },
    ...Object.fromEntries(Object.entries(dashboards).map(([name, json]) => [`dashboards/arcade/${name}.json`, json])),
  }),
) as Record<string, unknown>;

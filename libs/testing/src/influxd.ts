import { join } from 'node:path';
import { InfluxDB } from 'influx';
import { freePort, Process, scratchFolder } from './process';
import { until } from './until';

/** Characters that an address must escape. */
const PASSWORD = 'p@ss:w/rd%';

export type Row = Record<string, string | number | null>;

/** A real InfluxDB 1 with logins on, which a test can stop and start again on the same port and data. */
export class Influxd {
  private readonly folder = scratchFolder();
  private process: Process | undefined;
  readonly client: InfluxDB;

  private constructor(
    readonly port: number,
    private readonly backupPort: number,
  ) {
    this.client = new InfluxDB({ host: '127.0.0.1', port, username: 'admin', password: PASSWORD, database: 'arcade' });
  }

  static async launch(): Promise<Influxd> {
    const influxd = new Influxd(await freePort(), await freePort());
    await influxd.start();
    await influxd.client.createUser('admin', PASSWORD, true);
    return influxd;
  }

  url(database = 'arcade', user = 'admin', password = PASSWORD): string {
    return `http://${user}:${encodeURIComponent(password)}@127.0.0.1:${this.port}/${database}`;
  }

  async start(): Promise<void> {
    this.process = new Process('influxd', ['run', '-config', '/dev/null'], {
      INFLUXDB_REPORTING_DISABLED: 'true',
      INFLUXDB_MONITOR_STORE_ENABLED: 'false',
      INFLUXDB_BIND_ADDRESS: `127.0.0.1:${this.backupPort}`,
      INFLUXDB_HTTP_BIND_ADDRESS: `127.0.0.1:${this.port}`,
      INFLUXDB_HTTP_AUTH_ENABLED: 'true',
      INFLUXDB_HTTP_LOG_ENABLED: 'false',
      INFLUXDB_META_DIR: join(this.folder, 'meta'),
      INFLUXDB_DATA_DIR: join(this.folder, 'data'),
      INFLUXDB_DATA_WAL_DIR: join(this.folder, 'wal'),
    });
    await until(async () => (await fetch(`http://127.0.0.1:${this.port}/ping`)).ok);
  }

  async stop(): Promise<void> {
    await this.process?.stop('SIGKILL');
  }

  /** Each row has its series' tags too, and its `time` in milliseconds. */
  async query(statement: string, database = 'arcade'): Promise<Row[]> {
    const rows = await this.client.query<Row>(statement, { database, precision: 'ms' });
    return Array.from(rows, (row) => (row.time === undefined ? row : { ...row, time: Number(row.time) }));
  }
}

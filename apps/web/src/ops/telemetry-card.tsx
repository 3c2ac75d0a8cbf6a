import type { DropCause, InfluxStatus, Overview } from '@arcade/protocol/http/ops';
import type { ReactNode } from 'react';
import { count, megabytes } from './format';
import { Bar } from './ranking';

const CAUSES: Record<DropCause, string> = {
  'spool-full': 'Points that the full spool pushed out. ARCADE_SPOOL_MB makes it larger.',
  disk: 'Points that the disk did not take or give back.',
  invalid: 'Points with a value that cannot be stored.',
  refused: 'Points that InfluxDB refused. The log says why.',
  bus: 'Messages that a service could not send or handle, as while the broker is away.',
  'rollups-full': 'Figures for this page, while the database was away.',
};

interface TelemetryProps {
  influx: InfluxStatus | null;
  dropped: Overview['dropped'];
  span: string;
}

/** Where telemetry goes, and what of it was lost. */
export function TelemetryCard({ influx, dropped, span }: TelemetryProps): ReactNode {
  const [tone, state] = !influx ? ['', 'No InfluxDB'] : influx.up ? ['good', 'InfluxDB up'] : ['bad', 'InfluxDB down'];
  return (
    <section className="card stack" aria-label="Telemetry">
      <header className="row spread">
        <h2>Telemetry</h2>
        <span className={`badge ${tone}`}>{state}</span>
      </header>
      {influx ? (
        <div className="ops-spool small">
          <span>Waiting in the spool</span>
          <span className="muted number">
            {megabytes(influx.spoolBytes)} of {megabytes(influx.spoolLimitBytes)}
          </span>
          <Bar share={influx.spoolBytes / influx.spoolLimitBytes} colour="warn" />
        </div>
      ) : (
        <p className="muted small">
          Set <code>ARCADE_INFLUX_URL</code> to keep each box’s history too, for Grafana.
        </p>
      )}
      {dropped.length === 0 && <p className="small">Nothing was dropped in {span}.</p>}
      {dropped.map(({ cause, count: amount }) => (
        <p key={cause} className="notice bad">
          <b>{count(amount)} dropped.</b> {CAUSES[cause]}
        </p>
      ))}
    </section>
  );
}

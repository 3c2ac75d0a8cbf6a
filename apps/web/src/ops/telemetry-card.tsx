import type { DropCause, Gap, Overview } from '@arcade/protocol/http/ops';
import type { ReactNode } from 'react';
import { count, counted, megabytes, timeText } from './format';
import { Bar } from './ranking';

const CAUSES: Record<DropCause, string> = {
  'spool-full': 'Points that the full spool pushed out. ARCADE_SPOOL_MB makes it larger.',
  disk: 'Points that the disk did not take or give back.',
  invalid: 'Points with a value that cannot be stored.',
  refused: 'Points that InfluxDB refused. The log says why.',
  bus: 'Messages that a service could not send or handle, as while the broker is away.',
  'rollups-full': 'Figures for this page, while the database was away.',
};

const GAP_CAUSES: Record<Gap['cause'], string> = {
  stopped: 'Telemetry was stopped or killed',
  broker: 'Telemetry was cut off from the broker',
};
const GAPS_SHOWN = 5;

/** Where telemetry goes, and what of it was lost. */
export function TelemetryCard({ overview, span }: { overview: Overview; span: string }): ReactNode {
  const { dropped, gaps, timeZone } = overview;
  const { influx } = overview.now;
  const timeOf = (at: string | null): string => (at ? timeText(at, 'instant', timeZone) : 'now');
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
      {dropped.length + gaps.length === 0 && <p className="small">Nothing was dropped in {span}.</p>}
      {dropped.map(({ cause, count: amount }) => (
        <p key={cause} className="notice bad">
          <b>{count(amount)} dropped.</b> {CAUSES[cause]}
        </p>
      ))}
      {gaps.slice(0, GAPS_SHOWN).map(({ from, to, cause }) => (
        <p key={`${from} ${to}`} className="notice warn">
          <b>
            Gap from {timeOf(from)} to {timeOf(to)}.
          </b>{' '}
          {GAP_CAUSES[cause]}, so figures may be missing. No score is lost.
        </p>
      ))}
      {gaps.length > GAPS_SHOWN && (
        <p className="muted small">And {counted(gaps.length - GAPS_SHOWN, 'earlier gap')}.</p>
      )}
    </section>
  );
}

import type { InfluxStatus, OpsRange, Overview } from '@arcade/protocol/http/ops';
import type { ReactNode } from 'react';
import { useTexts } from '../shell/texts';
import { useFormats } from './format';
import { Bar } from './ranking';

const GAPS_SHOWN = 5;
const TONES = { none: '', up: 'good', untried: '', down: 'bad' };

interface Props {
  overview: Overview;
  /** Undefined while the present is not known. */
  influx: InfluxStatus | null | undefined;
  range: OpsRange;
}

/** Where telemetry goes, and what of it was lost. */
export function TelemetryCard({ overview: { dropped, gaps, timeZone }, influx, range }: Props): ReactNode {
  const t = useTexts();
  const { megabytes, time } = useFormats();
  const timeOf = (at: string): string => time(at, 'instant', timeZone);
  const state = !influx ? 'none' : influx.up ? 'up' : influx.problem ? 'down' : 'untried';
  return (
    <section className="card stack" aria-label={t('ops.telemetry')}>
      <header className="row spread">
        <h2>{t('ops.telemetry')}</h2>
        {influx !== undefined && <span className={`badge ${TONES[state]}`}>{t(`ops.influx.${state}`)}</span>}
      </header>
      {influx && (
        <div className="ops-spool small">
          <span>{t('ops.spool')}</span>
          <span className="muted number">
            {t('ops.spool.used', { used: megabytes(influx.spoolBytes), limit: megabytes(influx.spoolLimitBytes) })}
          </span>
          <Bar share={influx.spoolBytes / influx.spoolLimitBytes} colour="warn" />
        </div>
      )}
      {influx === null && <p className="muted small">{t.rich('ops.telemetry.help')}</p>}
      {dropped.length + gaps.length === 0 && <p className="small">{t('ops.dropped.none', { range })}</p>}
      {dropped.map(({ cause, count }) => (
        <p key={cause} className="notice bad">
          <b>{t('ops.dropped.count', { count })}</b> {t(`ops.drop.${cause}`)}
        </p>
      ))}
      {gaps.slice(0, GAPS_SHOWN).map(({ from, to, cause }) => (
        <p key={`${from} ${to}`} className="notice warn">
          <b>
            {to
              ? t('ops.gaps.past', { from: timeOf(from), to: timeOf(to) })
              : t('ops.gaps.lasting', { from: timeOf(from) })}
          </b>{' '}
          {t(`ops.gap.${cause}`)}
        </p>
      ))}
      {gaps.length > GAPS_SHOWN && (
        <p className="muted small">{t('ops.gaps.earlier', { count: gaps.length - GAPS_SHOWN })}</p>
      )}
    </section>
  );
}

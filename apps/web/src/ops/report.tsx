import type { Report, Totals } from '@arcade/protocol/http/ops';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { ActionButton } from '../shell/actions';
import { withQuery } from '../shell/api';
import { download } from '../shell/download';
import { momentText, useTimeZone } from '../shell/formats';
import { Awaiting } from '../shell/notices';
import { operatorApi } from '../shell/operator';
import { Outdated } from '../shell/outdated';
import { operatorQuery } from '../shell/queries';
import { useTexts } from '../shell/texts';
import { Chart } from './chart';
import { orNone, sumOf, useFormats } from './format';
import { useGameLooks } from './game-looks';
import { Bar } from './ranking';
import { Tile } from './tile';

const DAY_MS = 86_400_000;
/** The report's dates are already the arcade's own, so they are drawn as they stand. */
const AS_DATES = { timeZone: 'UTC', axisStyle: 'month', legendStyle: 'date' } as const;

type Row = Totals & { label: string; colour?: string };

/** The year and whether simulated boxes count are in the address, so that a reload or a link keeps them. */
export function ReportPage(): ReactNode {
  const t = useTexts();
  const timeZone = useTimeZone();
  const [address, setAddress] = useSearchParams();
  const scope = { year: /^2\d{3}$/.exec(address.get('year') ?? '')?.[0], bots: address.get('bots') === 'true' };
  const query = useQuery({ ...operatorQuery<Report>('/api/ops/report', scope), placeholderData: keepPreviousData });
  // The last report still gives the years to choose from, but its figures are not those that were asked for.
  const report = query.isPlaceholderData ? undefined : query.data;
  const year = scope.year ?? query.data?.year.toString() ?? '';
  const years = [...new Set([...(query.data?.years.map(String) ?? []), year])].sort().reverse();
  const choose = (name: string, value: string): void =>
    setAddress({ ...Object.fromEntries(address), [name]: value }, { replace: true });
  const downloadCsv = async (): Promise<void> =>
    download(`arcade-${year}.csv`, await operatorApi<Blob>(withQuery('/api/ops/report.csv', { ...scope, year })));

  return (
    <>
      <div className="row spread ops-controls">
        <div className="row">
          <select aria-label={t('report.year')} value={year} onChange={({ target }) => choose('year', target.value)}>
            {years.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
          <label className="field inline">
            <input
              type="checkbox"
              checked={scope.bots}
              onChange={({ target }) => choose('bots', `${target.checked}`)}
            />
            {t('report.count-bots')}
          </label>
        </div>
        <div className="row">
          <button className="button" disabled={!report} onClick={() => print()}>
            {t('report.print')}
          </button>
          <ActionButton className="button primary" disabled={!report} action={downloadCsv}>
            {t('report.download')}
          </ActionButton>
        </div>
      </div>
      {report ? (
        <>
          <Outdated query={query} />
          <Year {...report} />
          <p className="muted small">
            {t('report.basis', { bots: scope.bots, moment: momentText(t, query.dataUpdatedAt, timeZone) })}
          </p>
        </>
      ) : (
        <Awaiting query={query} />
      )}
    </>
  );
}

function Year({ year, total, days, games, sites }: Report): ReactNode {
  const t = useTexts();
  const { count, duration, time } = useFormats();
  const gameOf = useGameLooks();
  const first = Date.UTC(year, 0);
  const times = Array.from({ length: (Date.UTC(year + 1, 0) - first) / DAY_MS }, (_, day) => first + day * DAY_MS);
  const played = days.filter((day) => day.plays > 0);
  const plays = new Map(played.map((day) => [Date.parse(day.day), day.plays]));
  const [busiest] = [...played].sort((a, b) => b.plays - a.plays);
  const months = monthsOf(days).map(({ month, ...totals }) => ({ ...totals, label: time(month, 'fullMonth', 'UTC') }));

  return (
    <>
      <div className="ops-tiles">
        <Tile name={t('report.plays-in', { year })} value={count(total.plays)}>
          {t('report.on-days', { days: played.length })}
        </Tile>
        <Tile name={t('report.time-played')} value={duration(total.playMs)}>
          {total.plays > 0 && t('report.a-play', { duration: duration(total.playMs / total.plays) })}
        </Tile>
        <Tile name={t('report.presses')} value={count(total.presses)}>
          {t('report.any-button')}
        </Tile>
        <Tile
          name={t('report.busiest')}
          value={orNone(busiest && Date.parse(busiest.day), (at) => time(at, 'date', 'UTC'))}
        >
          {busiest && t('report.plays', { plays: busiest.plays })}
        </Tile>
      </div>
      <Chart
        title={t('ops.plays-by', { step: 'day' })}
        shape="bars"
        timeline={{ ...AS_DATES, times }}
        series={[{ label: t('ops.plays'), colour: 'accent', values: times.map((at) => plays.get(at) ?? null) }]}
        empty={t('report.nobody', { year })}
      />
      {days.length > 0 && (
        <div className="ops-halves">
          <TotalsTable by="month" rows={months} />
          <div className="stack">
            <TotalsTable
              by="game"
              rows={games.map((row) => ({ ...row, ...(row.game ? gameOf(row.game) : { label: t('report.no-game') }) }))}
            />
            <TotalsTable by="site" rows={sites.map((row) => ({ ...row, label: row.site ?? t('report.no-site') }))} />
          </div>
        </div>
      )}
    </>
  );
}

function monthsOf(days: Report['days']): (Totals & { month: string })[] {
  return [...new Set(days.map(({ day }) => day.slice(0, 7)))].map((month) => {
    const sum = (field: keyof Totals): number =>
      sumOf(days.map((totals) => (totals.day.startsWith(month) ? totals[field] : 0)));
    return { month, plays: sum('plays'), playMs: sum('playMs'), presses: sum('presses') };
  });
}

function TotalsTable({ by, rows }: { by: 'month' | 'game' | 'site'; rows: Row[] }): ReactNode {
  const t = useTexts();
  const { count, duration } = useFormats();
  const most = Math.max(...rows.map(({ plays }) => plays));
  return (
    <div className="card scroller" tabIndex={0}>
      <table className="table ops-table ops-totals" aria-label={t('report.by', { by })}>
        <thead>
          <tr>
            <th>{t('report.column', { by })}</th>
            <th className="number">{t('ops.plays')}</th>
            <th className="number">{t('report.time')}</th>
            <th className="number">{t('report.presses')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, colour = 'accent', plays, playMs, presses }, index) => (
            <tr key={index}>
              <th scope="row">
                {label}
                <Bar share={plays / most} colour={colour} />
              </th>
              <td className="number">{count(plays)}</td>
              <td className="number">{duration(playMs)}</td>
              <td className="number">{count(presses)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

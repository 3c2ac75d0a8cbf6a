import type { Report, Totals } from '@arcade/protocol/http/ops';
import { type ReactNode, useState } from 'react';
import { download } from '../shell/download';
import { withQuery } from '../shell/api';
import { ErrorNotice, Loading } from '../shell/notices';
import { operatorApi } from '../shell/operator';
import { useAction, useApi } from '../shell/use-api';
import { Chart } from './chart';
import { count, counted, duration, orNone, sumOf, timeText } from './format';
import { Bar } from './ranking';
import { Tile } from './tile';
import { useGames } from './use-games';

const DAY_MS = 86_400_000;
/** The report's dates are already the arcade's own, so they are drawn as they stand. */
const AS_DATES = { timeZone: 'UTC', axisStyle: 'month', legendStyle: 'date' } as const;

type Row = Totals & { label: string; colour?: string };

export function ReportPage(): ReactNode {
  const [year, setYear] = useState<string>();
  const [bots, setBots] = useState(false);
  const query = { year, bots: String(bots) };
  const { data, error } = useApi<Report>(withQuery('/api/ops/report', query), operatorApi);
  const save = useAction(async () => {
    download(`arcade-${data?.year}.csv`, await operatorApi<Blob>(withQuery('/api/ops/report.csv', query)));
  });

  return (
    <>
      <div className="row spread ops-controls">
        <div className="row">
          <select aria-label="Year" value={year ?? data?.year} onChange={(event) => setYear(event.target.value)}>
            {(data?.years ?? [year]).map((option = '') => (
              <option key={option}>{option}</option>
            ))}
          </select>
          <label className="field inline">
            <input type="checkbox" checked={bots} onChange={(event) => setBots(event.target.checked)} />
            Count simulated boxes
          </label>
        </div>
        <div className="row">
          <button className="button" onClick={() => print()}>
            Print
          </button>
          <button className="button primary" disabled={!data || save.busy} onClick={() => save.run()}>
            Download CSV
          </button>
        </div>
      </div>
      <ErrorNotice error={error ?? save.error} />
      {data ? <Year {...data} /> : !error && <Loading />}
    </>
  );
}

function Year({ year, total, days, games, sites }: Report): ReactNode {
  const gameOf = useGames();
  const first = Date.UTC(year, 0);
  const times = Array.from({ length: (Date.UTC(year + 1, 0) - first) / DAY_MS }, (_, day) => first + day * DAY_MS);
  const plays = new Map(days.map((day) => [Date.parse(day.day), day.plays]));
  const played = days.filter((day) => day.plays > 0);
  const [busiest] = played.toSorted((a, b) => b.plays - a.plays);

  return (
    <>
      <dl className="ops-tiles">
        <Tile name={`Plays in ${year}`} value={count(total.plays)}>
          on {counted(played.length, 'day')}
        </Tile>
        <Tile name="Time played" value={duration(total.playMs)}>
          {duration(total.playMs / (total.plays || 1))} a play
        </Tile>
        <Tile name="Presses" value={count(total.presses)}>
          of any button
        </Tile>
        <Tile
          name="Busiest day"
          value={orNone(busiest && Date.parse(busiest.day), (at) => timeText(at, 'date', 'UTC'))}
        >
          {counted(busiest?.plays ?? 0, 'play')}
        </Tile>
      </dl>
      <Chart
        title="Plays by day"
        shape="bars"
        timeline={{ ...AS_DATES, times }}
        series={[{ label: 'Plays', colour: 'accent', values: times.map((time) => plays.get(time) ?? null) }]}
        empty={`Nobody has played in ${year}.`}
      />
      {days.length > 0 && (
        <div className="ops-halves">
          <TotalsTable by="Month" rows={monthsOf(days)} />
          <div className="stack">
            <TotalsTable
              by="Game"
              rows={games.map((row) => ({ ...row, ...(row.game ? gameOf(row.game) : { label: 'No game' }) }))}
            />
            <TotalsTable by="Site" rows={sites.map((row) => ({ ...row, label: row.site ?? 'No site' }))} />
          </div>
        </div>
      )}
    </>
  );
}

function monthsOf(days: Report['days']): Row[] {
  return [...new Set(days.map(({ day }) => day.slice(0, 7)))].map((month) => {
    const sum = (field: keyof Totals): number =>
      sumOf(days.map((totals) => (totals.day.startsWith(month) ? totals[field] : 0)));
    const label = timeText(month, 'fullMonth', 'UTC');
    return { label, plays: sum('plays'), playMs: sum('playMs'), presses: sum('presses') };
  });
}

function TotalsTable({ by, rows }: { by: string; rows: Row[] }): ReactNode {
  const most = Math.max(...rows.map(({ plays }) => plays));
  return (
    <div className="card scroller">
      <table className="table ops-table" aria-label={`By ${by.toLowerCase()}`}>
        <thead>
          <tr>
            <th colSpan={2}>{by}</th>
            <th className="number">Plays</th>
            <th className="number">Time</th>
            <th className="number">Presses</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, colour = 'accent', plays, playMs, presses }) => (
            <tr key={label}>
              <th>{label}</th>
              <td className="ops-share">
                <Bar share={plays / most} colour={colour} />
              </td>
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

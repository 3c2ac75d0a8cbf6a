import type { ProcessStatus } from '@arcade/protocol/http/ops';
import type { ReactNode } from 'react';
import { count, megabytes, milliseconds, orNone } from './format';

/** A player begins to feel a delay of this much. */
const BEHIND_MS = 50;
const COLUMNS = ['Press', 'Tick', 'Loop', 'In play', 'Outbox', 'Memory'];

export function Servers({ processes }: { processes: ProcessStatus[] }): ReactNode {
  return (
    <section className="card stack wide" aria-label="Servers">
      <header className="row spread">
        <h2>Servers</h2>
        <span className="muted small">now; delays are p99</span>
      </header>
      {processes.length === 0 ? (
        <p className="empty">Their first reports come within five seconds.</p>
      ) : (
        <div className="scroller">
          <table className="table ops-table">
            <thead>
              <tr>
                <th colSpan={2}>Service</th>
                {COLUMNS.map((column) => (
                  <th key={column} className="number">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {processes.map((process) => (
                <Server key={`${process.service} ${process.instance}`} {...process} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}

function Server(process: ProcessStatus): ReactNode {
  const delays = [process.pressToCommandMs, process.tickLatenessMs, process.eventLoopDelayMs];
  const isBehind = delays.some((ms = 0) => ms >= BEHIND_MS);
  const [tone, state] = process.silent ? ['bad', 'Silent'] : isBehind ? ['warn', 'Behind'] : ['good', 'Keeping up'];
  const cells = [
    ...delays.map((ms) => orNone(ms, milliseconds)),
    orNone(process.matchesInPlay, count),
    orNone(process.outboxDepth, count),
    megabytes(process.rssBytes),
  ];
  return (
    <tr>
      <th>
        {process.service} <span className="muted">{process.instance}</span>
      </th>
      <td>
        <span className={`badge ${tone}`}>{state}</span>
      </td>
      {cells.map((cell, index) => (
        <td key={COLUMNS[index]} className="number">
          {cell}
        </td>
      ))}
    </tr>
  );
}

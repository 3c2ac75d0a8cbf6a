import type { ProcessStatus } from '@arcade/protocol/http/ops';
import type { ReactNode } from 'react';
import { useTexts } from '../shell/texts';
import { orNone, useFormats } from './format';

/** A player begins to feel a delay of this much. */
const BEHIND_MS = 50;
const COLUMNS = ['press', 'tick', 'loop', 'in-play', 'outbox', 'memory'] as const;
const TONES = { silent: 'bad', behind: 'warn', well: 'good' };

/** @param processes Undefined while the present is not known. */
export function Servers({ processes }: { processes: ProcessStatus[] | undefined }): ReactNode {
  const t = useTexts();
  return (
    <section className="card stack wide" aria-label={t('ops.servers')}>
      <header className="row spread">
        <h2>{t('ops.servers')}</h2>
        <span className="muted small">{t('ops.servers.note')}</span>
      </header>
      {processes?.length ? (
        <div className="scroller" tabIndex={0}>
          <table className="table ops-table">
            <thead>
              <tr>
                <th colSpan={2}>{t('ops.servers.service')}</th>
                {COLUMNS.map((column) => (
                  <th key={column} className="number">
                    {t(`ops.column.${column}`)}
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
      ) : (
        <p className="empty">{t(processes ? 'ops.servers.none' : 'ops.unknown')}</p>
      )}
    </section>
  );
}

function Server({ service, instance, silent, ...reported }: ProcessStatus): ReactNode {
  const t = useTexts();
  const { count, megabytes, milliseconds } = useFormats();
  // What a silent one said last is not how it is now.
  const figures: Partial<ProcessStatus> = silent ? {} : reported;
  const delays = [figures.pressToCommandMs, figures.tickLatenessMs, figures.eventLoopDelayMs];
  const state = silent ? 'silent' : delays.some((ms = 0) => ms >= BEHIND_MS) ? 'behind' : 'well';
  const cells = [
    ...delays.map((ms) => orNone(ms, milliseconds)),
    orNone(figures.matchesInPlay, count),
    orNone(figures.outboxDepth, count),
    orNone(figures.rssBytes, megabytes),
  ];
  return (
    <tr>
      <th scope="row">
        {service} <span className="muted">{instance}</span>
      </th>
      <td>
        <span className={`badge ${TONES[state]}`}>{t(`ops.server.${state}`)}</span>
      </td>
      {cells.map((cell, index) => (
        <td key={COLUMNS[index]} className="number">
          {cell}
        </td>
      ))}
    </tr>
  );
}

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { Link } from 'wouter';
import { Awaiting } from '../../shell/notices';
import { failureOf } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { boardQuery } from '../queries';
import { scoreMeaning } from '../words';
import { addressOf, type Choices } from './choices';
import { ScoreTable } from './score-table';

const PAGE_SIZE = 20;

/** One page of a leaderboard, and the way to its others. */
export function Board({ choices, timeZone }: { choices: Choices & { game: string }; timeZone: string }): ReactNode {
  const t = useTexts();
  const section = useRef<HTMLElement>(null);
  const { game, view, page = 1, ...filters } = choices;
  const range = { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
  const query = useQuery(boardQuery(game, { ...filters, ...range }, view === 'boxes'));
  const board = query.data;
  const total = board?.total ?? 0;
  const pages = Math.ceil(total / PAGE_SIZE);
  const meaning = board && scoreMeaning(t, board);
  const turns = [
    ['first', 1],
    ['previous', page - 1],
    ['next', page + 1],
    ['last', pages],
  ] as const;

  return (
    <section className="card stack" aria-label={t('boards.board')} tabIndex={-1} ref={section}>
      {!board && <Awaiting query={query} />}
      {board && failureOf(query) && (
        <p className="notice warn" role="status">
          {t('boards.stale')}
        </p>
      )}
      {meaning && <p className="small muted">{meaning}</p>}
      {board && (
        <ScoreTable
          scores={board.entries}
          empty={t(total > 0 ? 'boards.past-the-end' : 'boards.empty')}
          timeZone={timeZone}
          boxLink={(box) => addressOf(choices, { box, view: undefined })}
        />
      )}
      {total > 0 && (
        <nav className="row spread" aria-label={t('boards.pages')}>
          <span className="muted small">{t('boards.entries', { total, page, pages })}</span>
          <span className="row">
            {turns
              .filter(([, to]) => to >= 1 && to <= pages && to !== page)
              .map(([turn, to]) => (
                <Link
                  key={turn}
                  href={addressOf(choices, { page: to })}
                  className="button small"
                  onClick={() => section.current?.focus()}
                >
                  {t(`boards.turn.${turn}`)}
                </Link>
              ))}
          </span>
        </nav>
      )}
      <p className="small muted">{t('boards.time-zone', { timeZone })}</p>
    </section>
  );
}

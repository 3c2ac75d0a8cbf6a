import '../boards.css';
import type { ScoresFeed } from '@arcade/protocol';
import type { BoardIndex, Leaderboard } from '@arcade/protocol/http/scores';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { withQuery } from '../../shell/api';
import { useLive } from '../../shell/live';
import { ErrorNotice, Loading } from '../../shell/notices';
import { useOperatorToken } from '../../shell/operator';
import { useTitle } from '../../shell/title';
import { useApi } from '../../shell/use-api';
import { useRefresh } from '../use-refresh';
import { gameName } from '../words';
import { type Choices, choicesIn, Filters } from './filters';
import { ExportButton, HiddenScores } from './moderation';
import { ScoreTable } from './score-table';

const PAGE_SIZE = 20;

/** The leaderboards. Every choice is in the address, so a page can be linked to. */
export function BoardsPage({ gameId }: { gameId: string | undefined }): ReactNode {
  const [params] = useSearchParams();
  const choices = choicesIn(params);
  const { site, box, source } = choices;
  const { data: index, error } = useApi<BoardIndex>(withQuery('/api/leaderboards', { box }));
  const isOperator = useOperatorToken() !== undefined;

  // With no game named, begin where there is something to see.
  const game = gameId ?? index?.played[0]?.game ?? index?.games[0]?.id;
  const variant = choices.variant ?? index?.played.find((board) => board.game === game)?.variant;
  useTitle(game && `${gameName(index, game)} leaderboard`);
  if (!index || !game) return error ? <ErrorNotice error={error} /> : <Loading />;

  return (
    <div className="boards stack">
      <div className="row spread">
        <h1>Leaderboards</h1>
        <div className="row">
          {isOperator && <ExportButton filter={{ game, site, box }} />}
          <Link href="/claim" className="button">
            Claim a score
          </Link>
          <Link href={withQuery('/tv', { site, source })} className="button">
            Show on a TV
          </Link>
        </div>
      </div>
      <nav className="segmented boards-games" aria-label="Game">
        {index.games.map(({ id, name }) => (
          <Link
            key={id}
            href={withQuery(`/boards/${id}`, { ...choices, variant: null, page: null })}
            aria-current={id === game}
          >
            {name}
          </Link>
        ))}
      </nav>
      <Filters index={index} game={game} choices={{ ...choices, variant }} isOperator={isOperator} />
      {choices.view === 'hidden' && isOperator ? (
        <HiddenScores filter={{ game, site, box }} timeZone={index.timeZone} />
      ) : (
        <Board game={game} choices={{ ...choices, variant }} timeZone={index.timeZone} />
      )}
    </div>
  );
}

function Board({ game, choices, timeZone }: { game: string; choices: Choices; timeZone: string }): ReactNode {
  const { view, page: asked, ...filters } = choices;
  const page = Math.max(Math.floor(Number(asked)) || 1, 1);
  const path = `/api/leaderboards/${encodeURIComponent(game)}${view === 'boxes' ? '/boxes' : ''}`;
  const board = useApi<Leaderboard>(withQuery(path, { ...filters, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE }));
  const refresh = useRefresh(board.reload);
  useLive<ScoresFeed>('/live/scores', (message) => {
    if (message.type !== 'claim' && (message.type !== 'match' || message.match.game === game)) refresh();
  });

  if (!board.data) return board.error ? <ErrorNotice error={board.error} /> : <Loading />;
  const { total, entries } = board.data;
  const pages = Math.ceil(total / PAGE_SIZE);
  const linkTo = (changes: Choices): string => withQuery(`/boards/${game}`, { ...choices, page: null, ...changes });

  return (
    <section className="card stack" aria-label="Leaderboard">
      {entries.length > 0 ? (
        <ScoreTable
          scores={entries}
          timeZone={timeZone}
          onChange={board.reload}
          boxLink={(box) => linkTo({ box, view: undefined })}
        />
      ) : (
        <p className="empty">{total > 0 ? 'The board ends before this page.' : 'No scores here yet.'}</p>
      )}
      {total > 0 && (
        <nav className="row spread" aria-label="Pages">
          <span className="muted small">
            {total.toLocaleString()} {total === 1 ? 'entry' : 'entries'}
            {pages > 1 && `, page ${page.toLocaleString()} of ${pages.toLocaleString()}`}
          </span>
          <span className="row">
            {Object.entries({ First: 1, Previous: page - 1, Next: page + 1, Last: pages })
              .filter(([, to]) => to >= 1 && to <= pages && to !== page)
              .map(([label, to]) => (
                <Link key={label} href={linkTo({ page: String(to) })} className="button small">
                  {label}
                </Link>
              ))}
          </span>
        </nav>
      )}
    </section>
  );
}

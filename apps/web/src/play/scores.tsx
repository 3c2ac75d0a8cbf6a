import type { ScoresFeed } from '@arcade/protocol';
import type { Leaderboard } from '@arcade/protocol/http/scores';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useRefresh } from '../boards/use-refresh';
import { api, withQuery } from '../shell/api';
import { useLive } from '../shell/live';
import { Loading } from '../shell/notices';
import { PixelText } from '../shell/pixel-text';
import { useApi } from '../shell/use-api';
import type { GuestBox } from './guest';
import { replayPath } from '../replay/path';
import { type OwnResult, Result } from './result';

const SHOWN_ENTRIES = 7;
const PERIODS = { all: 'All time', day: 'Today' };

interface Props {
  game: string;
  variant: string;
  guest: GuestBox | undefined;
}

/** The visitor's latest score and the top of its leaderboard, both live. */
export function Scores({ game, variant, guest: present }: Props): ReactNode {
  // A change of options ends the match, whose score may come while the guest is being fetched again.
  const [guest, setGuest] = useState(present);
  if (present && present !== guest) setGuest(present);
  const [period, setPeriod] = useState('all');
  const [result, setResult] = useState<OwnResult>();
  const [hasListened, setListened] = useState(false);
  const path = `/api/leaderboards/${game}`;
  const board = useApi<Leaderboard>(withQuery(path, { variant, period, limit: SHOWN_ENTRIES }));
  const refresh = useRefresh(board.reload);

  /** A match may have ended while the feed was down, and should still get its name. */
  const catchUp = async (box: string): Promise<void> => {
    const { entries } = await api<Leaderboard>(withQuery(path, { variant, box, limit: 100 }));
    const latest = entries.toSorted((a, b) => b.at.localeCompare(a.at))[0];
    if (latest && latest.player === null) setResult((shown) => (shown && shown.at >= latest.at ? shown : latest));
  };

  useLive<ScoresFeed>('/live/scores', (message) => {
    if (message.type === 'claim') return;
    if (message.type === 'ready') {
      if (hasListened && guest) catchUp(guest.id).catch(() => undefined);
      setListened(true);
    } else if (message.type === 'match' ? message.match.game !== game : message.game !== game) return;
    if (message.type === 'match' && message.match.box === guest?.id) setResult(message.match);
    refresh();
  });

  return (
    <>
      {result && result.box === guest?.id && <Result key={result.matchId} result={result} token={guest.token} />}
      <section className="card stack" aria-label="Leaderboard">
        <div className="row spread">
          <h2>Top scores</h2>
          <div className="segmented" role="group" aria-label="Period">
            {Object.entries(PERIODS).map(([choice, name]) => (
              <button key={choice} aria-pressed={choice === period} onClick={() => setPeriod(choice)}>
                {name}
              </button>
            ))}
          </div>
        </div>
        {board.data ? (
          <Ranks entries={board.data.entries} own={guest?.id} />
        ) : (
          <Loading>{board.error?.message}</Loading>
        )}
        <Link href={withQuery(`/boards/${game}`, { variant })} className="small">
          The whole leaderboard
        </Link>
      </section>
    </>
  );
}

function Ranks({ entries, own }: { entries: Leaderboard['entries']; own: string | undefined }): ReactNode {
  if (entries.length === 0) return <p className="empty">No scores yet. The top spot is yours to take.</p>;
  return (
    <ol className="play-ranks">
      {entries.map((entry) => (
        <li key={`${entry.matchId}/${entry.seat}`}>
          <Link href={replayPath(entry)} className={entry.box === own ? 'own' : undefined} title="Watch the replay">
            <span className="play-rank" data-rank={entry.rank}>
              {entry.rank}
            </span>
            <bdi className={entry.player ? 'truncate' : 'truncate muted'}>
              {entry.player ?? (entry.box === own ? 'You' : entry.source === 'browser' ? 'A visitor' : entry.boxName)}
            </bdi>
            <span className="play-score">
              <PixelText>{entry.score}</PixelText>
            </span>
            <svg className="icon" aria-hidden viewBox="0 0 16 16">
              <path d="M5 4l7 4-7 4z" />
            </svg>
          </Link>
        </li>
      ))}
    </ol>
  );
}

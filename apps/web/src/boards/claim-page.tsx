import './boards.css';
import type { BoardIndex, Score } from '@arcade/protocol/http/scores';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { textIn } from '../shell/actions';
import { replayPath } from '../replay/path';
import { api, withQuery } from '../shell/api';
import { ErrorNotice, Loading } from '../shell/notices';
import { PixelText } from '../shell/pixel-text';
import { Stored } from '../shell/stored';
import { useTitle } from '../shell/title';
import { isPassing, useAction, useApi } from '../shell/use-api';
import { gameName } from './words';

/** Whoever plays again need not type it again. */
const lastName = new Stored<string>('arcade.claim-name');

const onSubmit = (field: string, take: (text: string) => void) => (event: SubmitEvent<HTMLFormElement>) => {
  event.preventDefault();
  const text = textIn(new FormData(event.currentTarget), field);
  if (text) take(text);
};

/** Where a phone puts a name to a score from a real box. A QR code brings the code along. */
export function ClaimPage({ code }: { code: string | undefined }): ReactNode {
  useTitle('Claim your score');
  const { data: score, error } = useApi<Score>(code ? `/api/claims/${encodeURIComponent(code)}` : null);

  if (code && score) return <NameForm code={code} score={score} />;
  if (code && (!error || isPassing(error))) return <Loading>{error?.message}</Loading>;
  return <CodeForm code={code} error={error} />;
}

function CodeForm({ code, error }: { code: string | undefined; error: Error | undefined }): ReactNode {
  const [, navigate] = useLocation();
  return (
    <form
      className="claim card stack"
      onSubmit={onSubmit('code', (typed) => navigate(`/claim/${encodeURIComponent(typed)}`))}
    >
      <h1>Claim your score</h1>
      <label className="field">
        The code on the box or the TV
        <input
          className="claim-code"
          name="code"
          defaultValue={code}
          maxLength={12}
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          required
          autoFocus
        />
      </label>
      <ErrorNotice error={error} />
      <button className="button primary">Find my score</button>
    </form>
  );
}

function NameForm({ code, score }: { code: string; score: Score }): ReactNode {
  const { data: index } = useApi<BoardIndex>('/api/leaderboards');
  const [player, setPlayer] = useState<string | null>(null);
  const claim = useAction(async (name: string) => {
    setPlayer((await api<Score>('/api/claims', { method: 'POST', body: { code, player: name } })).player);
    lastName.set(name);
  });

  return (
    <form className="claim card stack" onSubmit={onSubmit('player', claim.run)}>
      <p className="eyebrow">
        {gameName(index, score.game)} on <bdi>{score.boxName}</bdi>
      </p>
      <p className="claim-score">
        <PixelText>{score.score}</PixelText>
      </p>
      {player === null ? (
        <>
          <h1>Is this yours?</h1>
          <label className="field">
            Your name, for everyone to see
            <input
              name="player"
              defaultValue={lastName.get()}
              maxLength={24}
              autoComplete="nickname"
              required
              autoFocus
            />
          </label>
          <ErrorNotice error={claim.error} />
          <button className="button primary" disabled={claim.busy}>
            Put my name on it
          </button>
        </>
      ) : (
        <>
          <h1 role="status">
            It is yours, <bdi>{player}</bdi>!
          </h1>
          <Link
            href={withQuery(`/boards/${score.game}`, { variant: score.variant, period: 'day' })}
            className="button primary"
          >
            See today's leaderboard
          </Link>
          <Link href={replayPath(score)} className="button">
            Watch the replay
          </Link>
        </>
      )}
    </form>
  );
}

import type { MatchEvent } from '@arcade/protocol';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { outcomeOf } from '../replay/outcome';
import { replayPath } from '../replay/path';
import type { StoredMatch } from '../replay/use-projector';
import { api } from '../shell/api';
import { ErrorNotice } from '../shell/notices';
import { PixelText } from '../shell/pixel-text';
import { Stored } from '../shell/stored';
import { useAction, useApi } from '../shell/use-api';

const lastName = new Stored<string>('arcade.player');

export type OwnResult = Pick<MatchEvent, 'matchId' | 'seat' | 'score' | 'player' | 'box' | 'at'> & { record?: boolean };

/** On a phone the card comes below the box, where it could be missed. */
const reveal = (card: HTMLElement | null): void => void card?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });

/** The score just made, and a place to put a name to it. It leaves the keyboard with the game until it is clicked. */
export function Result({ result, token }: { result: OwnResult; token: string }): ReactNode {
  const [name, setName] = useState(lastName.get() ?? '');
  const [player, setPlayer] = useState(result.player);
  const { data: match } = useApi<StoredMatch>(`/api/matches/${result.matchId}`);
  const outcome = match && outcomeOf(match, result.seat);
  const save = useAction(async () => {
    await api(`/api/matches/${result.matchId}/player`, { method: 'PUT', body: { player: name }, token });
    lastName.set(name.trim());
    setPlayer(name.trim());
  });

  return (
    <section className="card stack play-result" aria-label="Your score" ref={reveal}>
      <div className="row spread">
        <p className="row" role="status">
          {outcome && <strong>{outcome}.</strong>}
          <strong>{result.record && result.score > 0 ? 'A new record!' : 'You scored'}</strong>
          <span className="play-score">
            <PixelText>{result.score}</PixelText>
          </span>
        </p>
        <Link href={replayPath(result)} className="small">
          Replay
        </Link>
      </div>
      {player ? (
        <p role="status">
          Saved as <strong>{player}</strong>.
        </p>
      ) : (
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            save.run();
          }}
        >
          <input
            aria-label="Your name"
            placeholder="Your name"
            autoComplete="nickname"
            required
            maxLength={24}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
          <button className="button primary" disabled={save.busy}>
            Save
          </button>
        </form>
      )}
      <ErrorNotice error={save.error} />
    </section>
  );
}

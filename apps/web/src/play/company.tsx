import type { ReactNode } from 'react';
import { api } from '../shell/api';
import { ErrorNotice } from '../shell/notices';
import { useAction } from '../shell/use-api';
import type { GuestBox } from './guest';
import { Invite, WatchLink } from './invite';

interface Props {
  guest: GuestBox;
  hasSecondSeat: boolean;
  onChange: () => void;
}

/** Brings others to the visitor's box: an opponent where the game seats one, and spectators. */
export function Company({ guest: { id, token, watchKey, opponent }, hasSecondSeat, onChange }: Props): ReactNode {
  const playAlone = useAction(() =>
    api(`/api/guests/${id}`, { method: 'PATCH', body: { opponent: null }, token }).then(onChange),
  );

  if (!hasSecondSeat) {
    return (
      <details className="card">
        <summary>Let others watch</summary>
        <div className="stack">
          <WatchLink box={id} watchKey={watchKey} />
        </div>
      </details>
    );
  }
  return (
    <section className="card stack">
      <h2>Two players</h2>
      {opponent ? (
        <>
          <p role="status">Your opponent has joined.</p>
          <WatchLink box={id} watchKey={watchKey} />
          <button className="button" disabled={playAlone.busy} onClick={() => playAlone.run()}>
            Play the computer instead
          </button>
          <ErrorNotice error={playAlone.error} />
        </>
      ) : (
        <Invite box={id} token={token} />
      )}
    </section>
  );
}

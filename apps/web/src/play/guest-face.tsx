import type { Game } from '@arcade/engine';
import type { Parts } from '@arcade/protocol';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { BoxFace } from '../box/box-face';
import { useBuzzer } from '../box/buzzer';
import { darkPicture, usePicture } from '../box/picture';
import { useControls } from '../box/use-controls';
import type { ApiError } from '../shell/api';
import type { Resource } from '../shell/use-api';
import type { GuestBox } from './guest';
import { type Connection, useBox } from './use-box';

/** The visitor's own box: connected, sounding and under their fingers, or else saying why it is not. */
export function GuestFace({ game, parts, guest }: { game: Game; parts: Parts; guest: Resource<GuestBox> }): ReactNode {
  const { box, status, reconnect } = useBox(guest.data, parts);
  const picture = usePicture(box) ?? darkPicture(parts);
  const controls = useControls(box);
  const isOnline = status === 'online';
  useBuzzer(isOnline ? picture.hertz : 0);

  // The arcade has just vouched for this guest, so the broker is worth another try.
  const tryAgain = useEffectEvent(() => status === 'refused' && reconnect());
  useEffect(() => void tryAgain(), [guest.data]);

  const veil = isOnline ? undefined : (
    <Trouble
      status={status}
      hasBox={guest.data !== undefined}
      error={guest.error}
      reconnect={reconnect}
      reload={guest.reload}
    />
  );
  return <BoxFace picture={picture} game={game.id} controls={controls} veil={veil} />;
}

interface TroubleProps {
  status: Connection;
  hasBox: boolean;
  error: ApiError | undefined;
  reconnect: () => void;
  reload: () => void;
}

function Trouble({ status, hasBox, error, reconnect, reload }: TroubleProps): ReactNode {
  if (status === 'elsewhere') {
    return (
      <>
        <h2>This box is open in another tab</h2>
        <button className="button primary" onClick={reconnect}>
          Play here
        </button>
      </>
    );
  }
  if (!error) return <p>Connecting…</p>;
  if (hasBox && (error.status === 0 || error.status >= 500))
    return <p>The arcade is away. Your game goes on when it is back.</p>;
  return (
    <>
      <h2>{error.status === 429 ? 'Every box is taken' : 'No box to play on'}</h2>
      <p className="small">{error.message}</p>
      {error.status === 429 ? (
        <p className="small muted">Stay on this page, and the next free one is yours.</p>
      ) : (
        <button className="button" onClick={reload}>
          Try again
        </button>
      )}
    </>
  );
}

import '../box/stage.css';
import './play.css';
import type { Game } from '@arcade/engine';
import type { ReactNode } from 'react';
import { partsFor } from '../box/rules';
import { SoundSwitch } from '../box/sound-switch';
import type { Resource } from '../shell/use-api';
import type { GuestBox } from './guest';
import { GuestFace } from './guest-face';
import { guideTo } from './guides';
import { Scores } from './scores';

interface Props {
  game: Game;
  /** As the game's schema parsed them. */
  options: unknown;
  seats: 1 | 2;
  guest: Resource<GuestBox>;
  heading: string;
  /** More cards, under the leaderboard. */
  children?: ReactNode;
}

/** The box, and beside it the scores. */
export function PlayArea({ game, options, seats, guest, heading, children }: Props): ReactNode {
  const parts = partsFor(game, options);
  return (
    <>
      <div className="stage">
        <h1 className="play-pitch">{heading}</h1>
        <GuestFace game={game} parts={parts} guest={guest} />
        <div className="row play-how">
          <p>{guideTo(game.id).howTo}</p>
          {parts.buzzer && <SoundSwitch />}
        </div>
      </div>
      <div className="stack play-side">
        <Scores game={game.id} variant={game.variant(options, seats)} guest={guest.data} />
        {children}
      </div>
    </>
  );
}

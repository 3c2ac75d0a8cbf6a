import '../box/stage.css';
import type { MirroredSeat } from '@arcade/protocol';
import { type ReactNode, useState } from 'react';
import { Mirror } from '../box/mirror';
import { SoundSwitch } from '../box/sound-switch';
import { useGames } from '../shell/games';
import { useTexts } from '../shell/texts';
import { useTitle } from '../shell/title';

/** A spectator's view of one box. Its key stands after the `#`, which no server or log ever sees. */
export default function WatchPage({ params: { box } }: { params: { box: string } }): ReactNode {
  const t = useTexts();
  const [seen, setSeen] = useState<MirroredSeat>();
  const game = useGames().data?.find(({ id }) => id === seen?.game)?.name;
  const name = seen?.name ?? t('score.visitor');
  const heading = game ? t('watch.heading', { name, game }) : t('watch.live');
  useTitle(heading);

  return (
    <div className="stage">
      <div className="row spread">
        <div>
          {game && <p className="eyebrow">{t('watch.live')}</p>}
          <h1>{heading}</h1>
        </div>
        <SoundSwitch />
      </div>
      {seen?.seats === 2 && <p className="small muted">{t('watch.side', { game: seen.game, seat: seen.seat })}</p>}
      <Mirror key={box} box={box} token={location.hash.slice(1)} onSeat={setSeen} sound />
    </div>
  );
}

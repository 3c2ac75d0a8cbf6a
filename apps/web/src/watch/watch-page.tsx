import '../box/stage.css';
import type { ReactNode } from 'react';
import { Mirror } from '../box/mirror';
import { SoundSwitch } from '../box/sound-switch';
import { useTitle } from '../shell/title';

/** A spectator's view of one box. Its key stands after the `#`, which no server or log ever sees. */
export default function WatchPage({ params: { box } }: { params: { box: string } }): ReactNode {
  useTitle(`Watching ${box}`);
  return (
    <div className="stage">
      <div className="row spread">
        <div>
          <p className="eyebrow">Watching live</p>
          <h1>{box}</h1>
        </div>
        <SoundSwitch />
      </div>
      <Mirror key={box} box={box} token={location.hash.slice(1)} sound />
    </div>
  );
}

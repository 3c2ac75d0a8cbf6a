import './box-face.css';
import './board.css';
import './sideways.css';
import type { ReactNode } from 'react';
import { PixelText } from '../shell/pixel-text';
import { useTexts } from '../shell/texts';
import { Buttons } from './buttons';
import { type Controls, domesOf } from './controls';
import { Lcd, Oled } from './displays';
import { buttonName } from './part-names';
import type { Picture } from './picture';
import { isSeegaScene, SeegaBoard } from './seega-board';
import { SensorGrid, Slider } from './sensors';

interface Props {
  picture: Picture;
  /** The game's id: it picks the case, and stands on it. */
  game: string | null;
  controls?: Controls;
  /** Dims the box, and lies over it. */
  veil?: ReactNode;
}

/** Draws any box from its parts, as wide as its container. */
export function BoxFace({ picture, game, controls, veil }: Props): ReactNode {
  const t = useTexts();
  const { parts, scene } = picture;
  const seega = game === 'seega' && isSeegaScene(scene) ? scene : undefined;
  const ring = game === 'senso' && domesOf(parts.buttons ?? []).length === 4;

  return (
    <div className={veil ? 'box off' : 'box'} data-game={game}>
      {/* eslint-disable-next-line arcade/oldest-browser -- Without it, a veiled button takes the focus and does nothing. */}
      <div className="box-case" inert={!!veil}>
        <div className="box-top">
          <span className="box-name">
            <PixelText>{(game ?? 'arcade').toUpperCase()}</PixelText>
          </span>
          {parts.buzzer && <i className="box-buzzer" data-hertz={picture.hertz} />}
        </div>
        {parts.lcd && <Lcd size={parts.lcd} lines={picture.lcd} glyphs={picture.glyphs} />}
        {parts.oled && <Oled frame={picture.oled} />}
        {seega ? (
          <>
            <SeegaBoard scene={seega} controls={controls} />
            {/* Those of a tablet's menu. */}
            {parts.adapts && (
              <Buttons picture={{ ...picture, parts: { buttons: parts.buttons } }} controls={controls} ring={false} />
            )}
          </>
        ) : (
          <>
            {parts.grid && <SensorGrid picture={picture} controls={game === 'seega' ? undefined : controls} />}
            <Buttons picture={picture} controls={controls} ring={ring} />
          </>
        )}
        {controls && parts.sensors?.map((sensor) => <Slider key={sensor} sensor={sensor} controls={controls} />)}
        {controls && !seega && (
          <p className="visually-hidden" aria-live="assertive">
            {picture.lit.map((led) => buttonName(t, led)).join(', ')}
          </p>
        )}
      </div>
      {veil && (
        <div className="box-veil">
          <div className="card stack" role="status">
            {veil}
          </div>
        </div>
      )}
    </div>
  );
}

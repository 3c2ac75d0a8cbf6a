import './answer-pad.css';
import type { ReactNode } from 'react';
import { Button, Shape } from './buttons';
import { colourOf, hueStyle, shapeOf } from './colours';
import type { Controls } from './controls';
import type { Picture } from './picture';

/** A scene that puts words on a phone's buttons. Any game may send one. */
export interface LabelledScene {
  title?: string;
  labels: Record<string, string>;
}

export const isLabelledScene = (scene: unknown): scene is LabelledScene =>
  typeof (scene as LabelledScene | null | undefined)?.labels === 'object' && (scene as LabelledScene).labels !== null;

/** In place of a box's face: a question, and a large button for each answer. */
export function AnswerPad({
  scene,
  picture,
  controls,
}: {
  scene: LabelledScene;
  picture: Picture;
  controls: Controls;
}): ReactNode {
  const { lcd, lit } = picture;
  return (
    <div className="stack answer-pad" data-has-chosen={lit.length > 0}>
      <p className="muted" role="status">
        {lcd.join(' · ')}
      </p>
      {scene.title && <h2>{String(scene.title)}</h2>}
      <div className="answer-pad-buttons">
        {Object.entries(scene.labels).map(([name, label], place) => (
          <Button
            key={name}
            name={name}
            controls={controls}
            aria-label={String(label)}
            aria-pressed={lit.includes(name)}
            style={hueStyle(colourOf(name, place))}
          >
            <Shape path={shapeOf(name)} />
            <span>{String(label)}</span>
          </Button>
        ))}
      </div>
    </div>
  );
}

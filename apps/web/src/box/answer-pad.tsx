import './answer-pad.css';
import type { ReactNode } from 'react';
import { Shape, tap } from './buttons';
import { colourOf, hueStyle, shapeOf } from './colours';
import type { Controls } from './controls';
import type { Picture } from './picture';

/** With more letters than this, a question and its answers are set smaller, so as to stay on a small phone's screen. */
const MOST_LARGE_LETTERS = 150;

/** A scene that puts words on a phone's buttons. Any game may send one. */
export interface LabelledScene {
  title?: string;
  labels: Record<string, string>;
}

export const isLabelledScene = (scene: unknown): scene is LabelledScene =>
  typeof (scene as LabelledScene | null | undefined)?.labels === 'object' && (scene as LabelledScene).labels !== null;

/** In place of a box's face: a question, and a large button for each answer. A finger that scrolls presses none. */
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
  const isWordy = [scene.title, ...Object.values(scene.labels)].join('').length > MOST_LARGE_LETTERS;
  return (
    <div className="stack answer-pad" data-has-chosen={lit.length > 0} data-is-wordy={isWordy}>
      <p className="muted" role="status">
        {lcd.join(' · ')}
      </p>
      {scene.title && <h2>{String(scene.title)}</h2>}
      <div className="answer-pad-buttons">
        {Object.entries(scene.labels).map(([name, label], place) => (
          <button
            key={name}
            onClick={() => tap(controls, name)}
            aria-pressed={lit.includes(name)}
            style={hueStyle(colourOf(name, place))}
          >
            <Shape path={shapeOf(name)} />
            <span>{String(label)}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

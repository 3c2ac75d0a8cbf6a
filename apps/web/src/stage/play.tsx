import './play.css';
import type { Stage } from '@arcade/protocol';
import type { Room, RoomSeat } from '@arcade/protocol/http/rooms';
import { type CSSProperties, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { colourOf, hueStyle, shapeOf } from '../box/colours';
import { buttonName } from '../box/part-names';
import { useTexts } from '../shell/texts';
import { type Area, SeatGrid } from './seat-grid';
import { Standings } from './standings';
import { longestOf, sizeFor } from './text-size';
import { useShow, useSound } from './use-show';

const TICK_MS = 200;
const URGENT_MS = 5000;

interface Props {
  play: NonNullable<Room['play']>;
  heardAt: number;
  seats: RoomSeat[];
}

/** A match in play, as its game's stage describes it. A game that has none shows its standings. */
export function Play({ play: { phase, at, stage }, heardAt, seats }: Props): ReactNode {
  const t = useTexts();
  const isRunning = phase === 'playing';
  const now = (): number => at + (isRunning ? performance.now() - heardAt : 0);
  const { choices = [], standings = stage === null, countdown, lights, sound } = stage ?? {};
  const title = isRunning ? stage?.title : t(phase === 'waiting' && at > 0 ? 'stage.paused' : 'stage.ready');
  const lit = useShow(isRunning ? lights : undefined, now);
  useSound(isRunning ? sound : undefined, now);

  const hasStandings = standings && seats.some(({ score }) => score !== null);
  const hasChoices = isRunning && choices.length > 0;
  const width = hasStandings ? 50 : 90;
  const done = seats.filter(({ mark }) => mark === 'done').length;
  return (
    <div className="arena-play">
      <section className="arena-action" data-has-choices={hasChoices}>
        {title && (
          <h2 key={title} style={{ fontSize: sizeFor(title, [width, hasChoices ? 10.5 : 15], hasChoices ? 6 : 13) }}>
            {title}
          </h2>
        )}
        {hasChoices && <Choices choices={choices} lit={lights && (lit ?? [])} width={width} />}
        {countdown && isRunning && (
          <Countdown {...countdown} now={now} note={done > 0 ? `${done}/${seats.length}` : undefined} />
        )}
        {!(hasChoices && hasStandings) && <SeatGrid seats={seats} area={[width, hasChoices ? 9 : 23]} />}
      </section>
      {hasStandings && <Standings seats={seats} width={88 - width} />}
    </div>
  );
}

/** @param lit Without it, all are. */
function Choices({
  choices,
  lit,
  width,
}: {
  choices: NonNullable<Stage['choices']>;
  lit?: readonly string[];
  width: number;
}): ReactNode {
  const t = useTexts();
  const isJudged = choices.some(({ isRight }) => isRight !== undefined);
  const most = Math.max(...choices.map(({ count = 0 }) => count), 1);
  const longest = longestOf(choices.map(({ text = '' }) => text));
  const layout = isJudged ? 'bars' : longest ? 'answers' : 'lamps';
  const textArea: Area = isJudged ? [width - 20, 5.5] : [width / 2 - 11, choices.length > 2 ? 6.5 : 13];

  return (
    <ul className="arena-choices" data-layout={layout}>
      {choices.map(({ button, text, count, isRight }, place) => {
        const shape = shapeOf(button);
        const style = {
          ...hueStyle(colourOf(button, place)),
          '--share': `${((count ?? 0) / most) * 100}%`,
        } as CSSProperties;
        return (
          <li key={place} style={style} data-lit={lit?.includes(button) ?? isRight !== false}>
            {shape ? (
              <svg viewBox="0 0 24 24" role="img" aria-label={buttonName(t, button)}>
                <path d={shape} />
              </svg>
            ) : (
              <b className="arena-key">{button}</b>
            )}
            {text && <bdi style={{ fontSize: sizeFor(longest, textArea, 4.2) }}>{text}</bdi>}
            {isRight && (
              <svg className="arena-tick" viewBox="0 0 24 24" role="img" aria-label={t('stage.right')}>
                <path d="M3 13l6 6L21 5" />
              </svg>
            )}
            {count !== undefined && <b className="arena-count">{count}</b>}
          </li>
        );
      })}
    </ul>
  );
}

function Countdown({
  since,
  until,
  now,
  note,
}: {
  since: number;
  until: number;
  now: () => number;
  note?: string;
}): ReactNode {
  const [at, setAt] = useState(now);
  const tick = useEffectEvent(() => setAt(now()));
  useEffect(() => {
    const timer = setInterval(() => tick(), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const leftMs = Math.min(Math.max(until - at, 0), until - since);
  return (
    <div className="arena-countdown" data-urgent={leftMs <= URGENT_MS}>
      <b role="timer">{Math.ceil(leftMs / 1000)}</b>
      <span>
        <i style={{ transform: `scaleX(${leftMs / (until - since)})` }} />
      </span>
      {note && <b>{note}</b>}
    </div>
  );
}

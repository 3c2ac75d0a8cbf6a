import type { SeegaScene } from '@arcade/rules';
import {
  type CSSProperties,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { useTexts } from '../shell/texts';
import type { Controls } from './controls';
import { CENTRE, columnOf, rowOf, useCursor } from './use-cursor';

const nameOf = (cell: number): string => `${'ABCDE'[columnOf(cell)]}${rowOf(cell) + 1}`;

export const isSeegaScene = (scene: unknown): scene is SeegaScene =>
  typeof scene === 'object' && scene !== null && 'cells' in scene && 'moves' in scene;

/** What the player has in hand. It lapses as soon as the position changes. */
interface Hand {
  ply: number;
  from?: number;
  /** Placements that the server has not answered yet. */
  placed?: number[];
  /** The match is over, and the player has asked for the next. */
  wantsNext?: boolean;
}

/** Seega with both colours drawn, played by tap, drag, arrow keys or gamepad. To the server it is a grid of sensors. */
export function SeegaBoard({ scene, controls }: { scene: SeegaScene; controls?: Controls }): ReactNode {
  const t = useTexts();
  const board = useRef<HTMLDivElement>(null);
  const [hand, setHand] = useState<Hand>();
  const [drag, setDrag] = useState<{ cell: number; x: number; y: number; dx: number; dy: number }>();
  if (hand && hand.ply !== scene.ply) setHand(undefined);
  const { from, placed = [] } = hand ?? {};

  const report = (grid: number): void => controls?.sense('grid', grid);
  const putRight = useEffectEvent(() => scene.wrong.length > 0 && report(scene.grid));
  useEffect(() => void putRight(), [scene]);

  const targetsOf = (cell?: number): number[] => scene.moves.flatMap(([start, to]) => (start === cell ? [to] : []));
  const canLift = (cell: number): boolean => !!controls && targetsOf(cell).length > 0;
  const places = placed.length < scene.toPlace ? scene.places.filter((cell) => !placed.includes(cell)) : [];
  const targets = controls ? [...places, ...targetsOf(from)] : [];

  const choose = (cell: number): void => {
    const { ply, grid } = scene;
    if (places.includes(cell)) {
      setHand({ ply, placed: [...placed, cell] });
      report([...placed, cell].reduce((bits, next) => bits | (1 << next), grid));
    } else if (from !== undefined && targets.includes(cell)) {
      setHand(undefined);
      report(grid ^ (1 << from) ^ (1 << cell));
    } else {
      setHand({ ply, placed, from: canLift(cell) ? cell : undefined });
    }
  };
  const playAgain = (): void => {
    setHand({ ply: scene.ply, wantsNext: true });
    report(0);
  };
  const { cursor, setCursor, onKeyDown } = useCursor(board, (cell) => {
    if (!controls) return;
    if (scene.outcome) playAgain();
    else choose(cell);
  });

  const pickUp = (event: PointerEvent, cell: number): void => {
    if (event.button !== 0 || !controls) return;
    setCursor(cell);
    choose(cell);
    if (!canLift(cell)) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ cell, x: event.clientX, y: event.clientY, dx: 0, dy: 0 });
  };
  const drop = ({ clientX, clientY }: PointerEvent): void => {
    const under = document.elementsFromPoint(clientX, clientY);
    const cell = [...(board.current?.children ?? [])].findIndex((child) => under.includes(child));
    if (drag && targets.includes(cell)) choose(cell);
  };

  const pieceStyle = (cell: number): CSSProperties | undefined => {
    if (drag?.cell === cell) return { transform: `translate(${drag.dx}px, ${drag.dy}px)`, zIndex: 2 };
    const [start, end] = scene.last;
    if (scene.phase === 'placing' || start === undefined || end !== cell || scene.cells[start]) return undefined;
    const [x, y] = [columnOf(start) - columnOf(end), rowOf(start) - rowOf(end)];
    return { '--from': `${x * 140}%, ${y * 140}%`, animationName: 'slide' } as CSSProperties;
  };

  return (
    <div className="seega">
      <div
        className="board"
        ref={board}
        role="group"
        aria-label={t('seega.board', { side: scene.you })}
        onKeyDown={onKeyDown}
      >
        {scene.cells.map((side, cell) => (
          <button
            key={cell}
            className={cell === CENTRE ? 'cell centre' : 'cell'}
            aria-label={t('seega.cell', {
              cell: nameOf(cell),
              side,
              canLift: canLift(cell),
              isTarget: targets.includes(cell),
            })}
            aria-pressed={cell === from}
            data-target={targets.includes(cell)}
            data-movable={canLift(cell)}
            data-last={scene.last.includes(cell)}
            disabled={!controls}
            tabIndex={cell === cursor ? 0 : -1}
            onFocus={() => setCursor(cell)}
            onClick={(event) => event.detail === 0 && choose(cell)}
            onPointerDown={(event) => pickUp(event, cell)}
            onPointerMove={({ clientX, clientY }) =>
              drag && setDrag({ ...drag, dx: clientX - drag.x, dy: clientY - drag.y })
            }
            onPointerUp={drop}
            onLostPointerCapture={() => setDrag(undefined)}
          >
            {side && <i className={`piece ${side}`} style={pieceStyle(cell)} />}
            {!side && scene.captured.includes(cell) && <i className="captured" />}
          </button>
        ))}
      </div>
      <Tally scene={scene} isPlayer={!!controls} />
      {scene.outcome && controls && (
        <div className="seega-end card stack">
          <h2>{t('seega.outcome', { outcome: scene.outcome })}</h2>
          <button className="button primary" aria-busy={hand?.wantsNext} onClick={playAgain}>
            {t('seega.again')}
          </button>
          {controls.hasOpponent && (
            <p className="small" role="status">
              {t(hand?.wantsNext ? 'seega.asked' : 'seega.both-press')}
            </p>
          )}
        </div>
      )}
    </div>
  );
}

function Tally({ scene, isPlayer }: { scene: SeegaScene; isPlayer: boolean }): ReactNode {
  const t = useTexts();
  return (
    <div className="seega-tally">
      {(['black', 'white'] as const).map((side) => (
        <span key={side} className="box-label" data-turn={scene.phase !== 'over' && scene.turn === side}>
          <i className={`piece ${side}`} />
          {t('seega.tally', {
            side,
            isYou: isPlayer && side === scene.you,
            pieces: scene.cells.filter((cell) => cell === side).length,
          })}
        </span>
      ))}
    </div>
  );
}

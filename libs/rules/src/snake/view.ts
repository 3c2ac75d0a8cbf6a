import type { Screen } from '@arcade/engine';
import type { Texts } from '@arcade/engine/texts';
import { COLUMNS, type Heading, ROWS, type SnakeState, xOf, yOf } from './state';

const CELL_PX = 4;
const SCORE_RIGHT_PX = 5 * CELL_PX;
const MAX_SHOWN_SCORE = 999;

/** The dark pixel that tells the head from the tail, and which way it looks. */
const EYES: Record<Heading, [x: number, y: number]> = { up: [1, 1], right: [2, 1], down: [2, 2], left: [1, 2] };

export function draw(screen: Screen, state: SnakeState, texts: Texts): void {
  switch (state.phase) {
    case 'playing':
      return drawBoard(screen, state);
    case 'paused':
      screen.text(texts.line('snake.paused'), 34, 24, 2);
      return;
    case 'countdown':
      screen.centred(String(state.count), 18, 4);
      return;
    case 'over':
      texts.lines('snake.over').forEach((line, row, { length }) => screen.centred(line, 20 - length * 9 + row * 17, 2));
      screen.centred(texts.line('snake.score', { score: state.score }), 40).centred(texts.line('snake.again'), 54);
  }
}

function drawBoard(screen: Screen, { body, heading, foods, score }: SnakeState): void {
  // The frame is the wall's inner edge, so a head that crosses it dies.
  screen.outline(CELL_PX - 1, CELL_PX - 1, (COLUMNS - 2) * CELL_PX + 2, (ROWS - 2) * CELL_PX + 2);

  // A third digit only fits by covering the frame.
  const digits = String(Math.min(score, MAX_SHOWN_SCORE));
  const left = Math.min(6, SCORE_RIGHT_PX - digits.length * 6);
  screen.fill(left - 1, 5, SCORE_RIGHT_PX - left, 9, false).text(digits, left, 6);

  for (const food of foods) {
    const [x, y] = cornerOf(food);
    screen.fill(x + 1, y, 2, CELL_PX).fill(x, y + 1, CELL_PX, 2);
    screen.fill(x + 1, y + 1, 2, 2, false);
  }
  body.forEach((segment, index) => {
    const [x, y] = cornerOf(segment);
    screen.fill(x, y, CELL_PX, CELL_PX);
    if (index === 0) screen.fill(x + EYES[heading][0], y + EYES[heading][1], 1, 1, false);
  });
}

const cornerOf = (cell: number): [x: number, y: number] => [xOf(cell) * CELL_PX, yOf(cell) * CELL_PX];

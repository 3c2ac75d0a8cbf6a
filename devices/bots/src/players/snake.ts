import { isLit } from '@arcade/protocol';
import { PATIENCE_MS, type Player, type Routine } from '../player';
import { showsCentred } from '../reading';

const COLUMNS = 32;
const ROWS = 16;
const START_ROW = 8;
/** No snake reaches a wall in fewer. */
const FEWEST_STEPS = 6;
const STRIDES = { up: -COLUMNS, down: COLUMNS, left: -1, right: 1 };
type Heading = keyof typeof STRIDES;

/** A cell's 4 by 4 pixels, a hex digit to each column. A head has one dark pixel, on the side that it faces. */
const SEGMENT = 0xffff;
const FOOD = 0x6996;
const HEADS: Record<number, Heading> = { 0xfdff: 'up', 0xffdf: 'right', 0xffbf: 'down', 0xfbff: 'left' };

interface Board {
  head: number;
  heading: Heading;
  body: Set<number>;
  foods: number[];
}

const xOf = (cell: number): number => cell % COLUMNS;
const yOf = (cell: number): number => Math.floor(cell / COLUMNS);
const distance = (a: number, b: number): number => Math.abs(xOf(a) - xOf(b)) + Math.abs(yOf(a) - yOf(b));

function readBoard(oled: Uint8Array): Board | undefined {
  if (!isLit(oled, 3, 3) || !isLit(oled, 124, 60)) return undefined;
  const board: Board = { head: 0, heading: 'right', body: new Set(), foods: [] };
  for (let cell = COLUMNS; cell < COLUMNS * (ROWS - 1); cell++) {
    const first = (yOf(cell) >> 1) * 128 + xOf(cell) * 4;
    let look = 0;
    for (let at = first; at < first + 4; at++) look = (look << 4) | (((oled[at] ?? 0) >> ((yOf(cell) % 2) * 4)) & 15);
    const heading = HEADS[look];
    if (heading) Object.assign(board, { head: cell, heading });
    else if (look === SEGMENT) board.body.add(cell);
    else if (look === FOOD) board.foods.push(cell);
  }
  return board.head ? board : undefined;
}

/** The way to the nearest food that is not death at once. Straight on wins a tie. */
function steer({ head, heading, body, foods }: Board): Heading {
  const costOf = (way: Heading): number => {
    const cell = head + STRIDES[way];
    const isDeadly = body.has(cell) || xOf(cell) % (COLUMNS - 1) === 0 || yOf(cell) % (ROWS - 1) === 0;
    return isDeadly ? Infinity : Math.min(...foods.map((food) => distance(cell, food)));
  };
  return (Object.keys(STRIDES) as Heading[]).reduce((best, way) => (costOf(way) < costOf(best) ? way : best), heading);
}

function readScore(oled: Uint8Array): number | undefined {
  return [...Array(1000).keys()].find((score) => showsCentred(oled, `Score ${score}`, 40));
}

export function* playSnake(player: Player): Routine {
  const { panel, controls } = player;
  let last: Board | undefined;
  let [steps, hasTurned] = [0, false];

  for (;;) {
    const board = readBoard(panel.oled);
    if (board) {
      const way = steer(board);
      if (board.head !== last?.head && way !== board.heading && !player.slips(0.4)) {
        controls.press(way);
        controls.release(way);
      }
      if (board.head !== last?.head) steps++;
      hasTurned ||= yOf(board.head) !== START_ROW;
      last = board;
      yield* player.watch();
    } else if (showsCentred(panel.oled, 'Press restart', 54)) {
      // A snake that never left its row may not have been steered at all, and such a match is not recorded.
      if (hasTurned && steps >= FEWEST_STEPS) player.traits.saw(readScore(panel.oled));
      [last, steps, hasTurned] = [undefined, 0, false];
      yield* player.pause(1000, 3000);
      yield* player.tap('restart');
      yield* player.watch();
    } else {
      const since = player.now;
      yield* player.watch();
      if (player.now - since >= PATIENCE_MS) yield* player.tap('up');
    }
  }
}

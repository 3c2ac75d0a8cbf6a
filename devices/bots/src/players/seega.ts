import type { Player, Routine } from '../player';

const CELLS = [...Array(25).keys()];
const CENTRE = 12;
const GRID = 2 ** 25 - 1;
const BLINK_CYCLE_MS = 600;
/** The other side has this many pieces only in a match that is well under way. */
const MANY_PIECES = 6;
const WAYS = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
] as const;

const has = (set: number, cell: number | undefined): boolean => cell !== undefined && (set & (1 << cell)) !== 0;

function beside(cell: number, [dx, dy]: (typeof WAYS)[number], steps = 1): number | undefined {
  const [x, y] = [(cell % 5) + dx * steps, Math.floor(cell / 5) + dy * steps];
  return x >= 0 && x < 5 && y >= 0 && y < 5 ? y * 5 + x : undefined;
}

/** The cells to change on this turn: a capture if the player spots one, or else anything legal. */
function choose(player: Player, own: number, enemy: number): number[] | undefined {
  const free = CELLS.filter((cell) => !has(own | enemy, cell));
  if (player.panel.lcd[1]?.startsWith('Place')) {
    return player.anyOf(free.filter((cell) => cell !== CENTRE).map((cell) => [cell]));
  }

  const movesTo = (to: number): number[][] =>
    WAYS.map((way) => beside(to, way)).flatMap((from) => (from !== undefined && has(own, from) ? [[from, to]] : []));
  const captures = (to: number): boolean =>
    WAYS.some((way) => beside(to, way) !== CENTRE && has(enemy, beside(to, way)) && has(own, beside(to, way, 2)));
  const best = player.slips(0.6) ? undefined : player.anyOf(free.filter(captures).flatMap(movesTo));
  return best ?? player.anyOf(free.flatMap(movesTo));
}

function* findBlinking(player: Player): Routine<number> {
  const { panel } = player;
  const isBlinking = (): boolean => panel.steadyForMs < Infinity && panel.lcd[1]?.endsWith('blinks') === true;
  let [always, ever] = [GRID, 0];
  for (const until = player.now + BLINK_CYCLE_MS; isBlinking() && player.now < until; yield* player.watch()) {
    always &= panel.mask;
    ever |= panel.mask & GRID;
  }
  return isBlinking() ? ever & ~always : 0;
}

export function* playSeega(player: Player): Routine {
  const { panel } = player;
  let own = 0;
  let isInMatch = false;

  function* setBoard(pieces: number): Routine {
    const before = panel.lcd.join();
    player.controls.sense('grid', (own = pieces));
    yield* player.watchUntil(() => panel.lcd.join() !== before);
  }

  for (;;) {
    const [, ours, theirs] = /^(?:You win|You lose|Draw) (\d+)-(\d+)$/.exec(panel.lcd[0] ?? '') ?? [];
    if (ours && own !== 0) {
      if (isInMatch) player.traits.saw(Number(ours) - Number(theirs));
      isInMatch = false;
      yield* player.pause(2000, 4000);
      yield* setBoard(0);
    } else if (panel.lcd[1]?.endsWith('blinks')) {
      const wrong = yield* findBlinking(player);
      yield* wrong ? setBoard(own ^ wrong) : player.watch();
    } else if (panel.lcd[0] === 'Your turn') {
      yield* player.pause(200, 800);
      if (panel.lcd[0] !== 'Your turn') continue;
      isInMatch ||= CELLS.filter((cell) => has(panel.mask, cell)).length >= MANY_PIECES;
      const cells = choose(player, own, panel.mask & GRID) ?? [];
      const board = cells.reduce((set, cell) => set ^ (1 << cell), own);
      // Now and then a spare piece lands on the board as well, and has to be put right.
      yield* setBoard(player.slips(0.05) ? board | (1 << player.between(0, 24)) : board);
    } else {
      yield* player.watch();
    }
  }
}

import type { Frame, Led, Seat, Step } from '@arcade/engine';
import type { TextId, Texts } from '@arcade/engine/texts';
import { around, CELL_COUNT, cellsOf, CENTRE, count, setOf } from './cells';
import { BLACK, isPlacing, leadOf, movesOf, other, placesOf, toPlace, WHITE } from './position';
import type { SeegaScene, Side } from './scene';
import { type SeegaState, wrongCells } from './state';

const BLINK_MS = 250;

const ring = (inside: number): number => around(inside) & ~inside;

/** A win ripples out from the centre, a loss flashes a cross, and a draw an equals sign. */
const ENDINGS: Record<NonNullable<SeegaScene['outcome']>, Step<Led[]>[]> = {
  win: ripple(CENTRE, 0).map((cells) => [[...cellsOf(cells), 'green'], 150]),
  loss: [[[0, 4, 6, 8, 12, 16, 18, 20, 24, 'red'], 700, 300]],
  draw: [[[5, 6, 7, 8, 9, 15, 16, 17, 18, 19, 'green', 'red'], 700, 300]],
};

function ripple(cells: number, inside: number): number[] {
  return cells === 0 ? [] : [cells, ...ripple(ring(cells | inside), cells | inside)];
}

const sideOf = (seat: Seat): Side => (seat === BLACK ? 'black' : 'white');

function sceneOf(state: SeegaState, seat: Seat): SeegaScene {
  const { position, last, scores } = state;
  const { pieces, turn, ply } = position;
  const own = pieces[seat];
  const phase = scores ? 'over' : isPlacing(position) ? 'placing' : 'moving';
  const moves = phase === 'moving' && turn === seat ? movesOf(own, pieces[other(seat)]) : [];
  const lead = leadOf(position, seat);
  return {
    cells: Array.from({ length: CELL_COUNT }, (_, cell) =>
      pieces[BLACK] & (1 << cell) ? 'black' : pieces[WHITE] & (1 << cell) ? 'white' : null,
    ),
    you: sideOf(seat),
    turn: sideOf(turn),
    phase,
    ply,
    toPlace: turn === seat ? toPlace(position) : 0,
    places: turn === seat ? cellsOf(placesOf(position)) : [],
    moves: moves.map((move) => [Math.log2(move & own), Math.log2(move & ~own)]),
    grid: own,
    wrong: cellsOf(wrongCells(state, seat)),
    last: last.cells,
    captured: cellsOf(last.captured),
    passed: phase === 'moving' && last.seat === turn,
    outcome: scores && (lead > 0 ? 'win' : lead < 0 ? 'loss' : 'draw'),
  };
}

function turnAdvice({ turn, you, passed, toPlace: pieces }: SeegaScene, texts: Texts): string[] {
  if (turn !== you) return [texts.line('seega.theirs'), texts.line(passed ? 'seega.blocked' : 'seega.wait')];
  const advice = pieces > 0 ? texts.line('seega.place', { pieces }) : texts.line(passed ? 'seega.again' : 'seega.move');
  return [texts.line('seega.yours'), advice];
}

/** What the next match waits for. A board that is drawn has no pieces to clear, but a button that does so. */
function closingAdvice({ boards }: SeegaState, seat: Seat, seats: number): { real: TextId; drawn: TextId } {
  if (boards[seat].sensed) return { real: 'seega.clear', drawn: seats > 1 ? 'seega.bothAgain' : 'seega.over' };
  const advice = boards[other(seat)].sensed ? 'seega.awaitOther' : 'seega.cleared';
  return { real: advice, drawn: advice };
}

export function view(state: SeegaState, seat: Seat, seats: number, texts: Texts): Frame {
  const { position, boards, last } = state;
  const scene = sceneOf(state, seat);
  const enemy = position.pieces[other(seat)];

  if (scene.outcome) {
    const result = texts.line(`seega.${scene.outcome}`, { own: count(scene.grid), other: count(enemy) });
    const { real, drawn } = closingAdvice(state, seat, seats);
    return {
      scene,
      lcd: [result, texts.line(real)],
      sceneLcd: [result, texts.line(drawn)],
      leds: { show: { since: last.at, steps: ENDINGS[scene.outcome], repeat: 0 } },
    };
  }

  const advice = turnAdvice(scene, texts);
  const lights = (cells: number): Led[] => [...cellsOf(cells), position.turn === seat ? 'green' : 'red'];
  const wrong = setOf(scene.wrong);
  if (!wrong) return { scene, lcd: advice, leds: { on: lights(enemy) } };
  const steps = [enemy | wrong, enemy & ~wrong].map((cells): Step<Led[]> => [lights(cells), BLINK_MS]);
  return {
    scene,
    lcd: texts.lines(wrong & ~last.captured ? 'seega.mend' : 'seega.lift'),
    // A board that is drawn puts itself right.
    sceneLcd: advice,
    leds: { show: { since: Math.max(boards[seat].since, last.at), steps, repeat: 0 } },
  };
}

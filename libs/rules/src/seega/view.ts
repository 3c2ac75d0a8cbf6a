import type { Frame, Language, Led, Seat, Step } from '@arcade/engine';
import { around, CELL_COUNT, cellsOf, CENTRE, count, setOf } from './cells';
import { BLACK, isPlacing, leadOf, movesOf, other, placesOf, toPlace, WHITE } from './position';
import type { SeegaScene, Side } from './scene';
import { type SeegaState, wrongCells } from './state';

const BLINK_MS = 250;

const TEXTS = {
  en: {
    yours: 'Your turn',
    theirs: 'Their turn',
    place: ['Place 1 piece', 'Place 2 pieces'],
    move: 'Move a piece',
    again: 'They pass: move',
    blocked: 'You must pass',
    wait: 'Please wait',
    lift: ['Captured!', 'Lift what blinks'],
    mend: ['Board is wrong', 'Fix what blinks'],
    win: 'You win',
    loss: 'You lose',
    draw: 'Draw',
    clear: 'Clear the board',
    cleared: 'Next match soon',
  },
  fr: {
    yours: 'Votre tour',
    theirs: 'Tour adverse',
    place: ['Posez 1 pion', 'Posez 2 pions'],
    move: 'Déplacez un pion',
    again: 'Il passe: jouez',
    blocked: 'Vous passez',
    wait: 'Patientez',
    lift: ['Capturé !', 'Retirez le pion'],
    mend: ['Plateau faux', 'Corrigez-le'],
    win: 'Gagné',
    loss: 'Perdu',
    draw: 'Égalité',
    clear: 'Videz le plateau',
    cleared: 'Patientez',
  },
} satisfies Record<Language, object>;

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

function adviceOf(scene: SeegaScene, language: Language): string[] {
  const texts = TEXTS[language];
  if (scene.wrong.length > 0) return setOf(scene.wrong) & ~setOf(scene.captured) ? texts.mend : texts.lift;
  if (scene.turn !== scene.you) return [texts.theirs, scene.passed ? texts.blocked : texts.wait];
  return [texts.yours, texts.place[scene.toPlace - 1] ?? (scene.passed ? texts.again : texts.move)];
}

export function view(state: SeegaState, seat: Seat, language: Language): Frame {
  const { position, boards, last } = state;
  const scene = sceneOf(state, seat);
  const enemy = position.pieces[other(seat)];

  if (scene.outcome) {
    const texts = TEXTS[language];
    const result = `${texts[scene.outcome]} ${count(scene.grid)}-${count(enemy)}`;
    const lcd = [result, boards[seat].sensed ? texts.clear : texts.cleared];
    return { scene, lcd, leds: { show: { since: last.at, steps: ENDINGS[scene.outcome], repeat: 0 } } };
  }

  const lcd = adviceOf(scene, language);
  const lights = (cells: number): Led[] => [...cellsOf(cells), position.turn === seat ? 'green' : 'red'];
  const wrong = setOf(scene.wrong);
  if (!wrong) return { scene, lcd, leds: { on: lights(enemy) } };
  const steps = [enemy | wrong, enemy & ~wrong].map((cells): Step<Led[]> => [lights(cells), BLINK_MS]);
  return { scene, lcd, leds: { show: { since: Math.max(boards[seat].since, last.at), steps, repeat: 0 } } };
}

import { play } from '@arcade/engine/testing';
import { hasBarrier } from './barrier';
import { cellsOf, setOf } from './cells';
import { seega } from './seega';

/** Rows of `b`, `w` and `.`, as the sets of black and of white. */
const parse = (rows) =>
  ['b', 'w'].map((side) => setOf([...rows.replace(/\s/g, '')].flatMap((mark, cell) => (mark === side ? [cell] : []))));
const picture = ({ frame }) =>
  frame.scene.cells
    .map((side) => side?.[0] ?? '.')
    .join('')
    .replace(/.{5}(?!$)/g, '$& ');

/** Black's seat in the moving phase, on turn, with both boards right. */
function arrange(rows, { quiet = 0, seats = 2, ...options } = {}) {
  const black = play(seega, { seats, ...options });
  const pieces = parse(rows);
  const boards = pieces.map((sensed, seat) => ({ sensed: seat < seats ? sensed : 0, since: 0 }));
  const last = { ...black.state.last, seat: 1 };
  black.match.state = { ...black.state, position: { pieces, turn: 0, ply: 30, quiet }, boards, last };
  return black;
}

/** Lifts the pieces that are on these cells, and puts one on those that have none. */
const flip = (box, ...cells) => box.sense('grid', box.state.boards[box.seat].sensed ^ setOf(cells));

function blinking(box) {
  const [first, second] = [box.lit, box.wait(250).lit];
  expect(box.wait(250).lit).toEqual(first);
  return [...first, ...second].filter((led) => !first.includes(led) || !second.includes(led));
}

function fill(black, rows) {
  const [blacks, whites] = parse(rows).map(cellsOf);
  while (whites.length > 0) flip(flip(black.opponent, ...whites.splice(0, 2)).opponent, ...blacks.splice(0, 2));
  return black;
}

const OPEN = 'b.... ..... ..... ..... w...w';

describe('placing', () => {
  test('white begins, two pieces a turn, one by one or in one message', () => {
    const black = play(seega, { seats: 2 });
    const white = black.opponent;
    expect([white.lit, white.lcd, black.lit]).toEqual([['green'], ['Your turn', 'Place 2 pieces'], ['red']]);
    expect(flip(white, 0).lcd).toEqual(['Your turn', 'Place 1 piece']);
    expect([flip(white, 7).lit, black.lit]).toEqual([['red'], [0, 7, 'green']]);
    expect([flip(black, 1, 2).lcd[0], white.lit]).toEqual(['Their turn', [1, 2, 'green']]);
  });

  test.each([
    ['the centre', [12]],
    ['a taken cell', [0]],
    ['three cells', [2, 3, 4]],
  ])('%s is refused, and blinks', (_, cells) => {
    const black = flip(play(seega, { seats: 2 }).opponent, 0, 1).opponent;
    expect(blinking(flip(black, ...cells))).toEqual(cells);
    expect(black.frame.scene).toMatchObject({ grid: 0, toPlace: 2 });
  });

  test('nothing is captured and nothing ends, and after twelve each white moves first', () => {
    const rows = 'wbwbw bwbwb ww.bb bwbwb wbwbw';
    const black = fill(play(seega, { seats: 2 }), rows);
    expect([picture(black), black.scores]).toEqual([rows, undefined]);
    expect(black.opponent.frame.scene).toMatchObject({ phase: 'moving', turn: 'white', moves: [[11, 12]] });
  });

  test('white passes at once if black has closed in the centre', () => {
    const black = fill(play(seega, { seats: 2 }), 'wwwww wwbww wb.bw wbbbb bbbbb');
    expect([black.lcd, black.opponent.lcd]).toEqual([
      ['Your turn', 'They pass: move'],
      ['Their turn', 'You must pass'],
    ]);
  });
});

describe('moving', () => {
  test.each([
    ['on three sides at once', '..b.. ..w.. bw.wb ..b.. w...w', [17, 12], '..b.. ..... b.b.b ..... w...w'],
    ['downwards', 'b.... ..... w.... b.... ....w', [0, 5], '..... b.... ..... b.... ....w'],
    ['not on the centre', '..... .b... ..wb. ..... w....', [6, 11], '..... ..... .bwb. ..... w....'],
    ['not one who steps between two', '.b... w.w.. ..... ..... .....', [1, 6], '..... wbw.. ..... ..... .....'],
    ['not two in a row', '.wwb. b.... ..... ..... .....', [5, 0], 'bwwb. ..... ..... ..... .....'],
    ['not round the edge', '..b.w b.... ..... ..... w....', [2, 3], '...bw b.... ..... ..... w....'],
  ])('a move captures: %s', (_, rows, move, after) => {
    const black = flip(arrange(rows), ...move);
    expect([picture(black), black.frame.scene.turn, black.frame.scene.last]).toEqual([after, 'white', move]);
  });

  test.each([
    ['a diagonal', [0, 6]],
    ['two cells', [0, 2]],
    ['round the edge', [4, 5]],
    ['onto an enemy', [4, 9]],
    ['two pieces lifted', [0, 4]],
    ['an extra piece', [2]],
  ])('%s is no move, and just those cells blink until the board is right', (_, cells) => {
    const black = arrange('b...b ....w ..... ..... w....');
    expect(blinking(flip(black, ...cells))).toEqual(cells);
    expect(black.lcd).toEqual(['Board is wrong', 'Fix what blinks']);
    expect(flip(flip(black, ...cells), 0, 1).lit).toEqual([9, 20, 'red']);
  });

  test('one lifted piece is a move in progress on your turn, and missing on theirs', () => {
    const black = arrange(OPEN);
    expect(blinking(flip(black, 0))).toEqual([]);
    expect(blinking(flip(black.opponent, 20))).toEqual([20]);
    expect(picture(flip(black, 5))).toBe('..... b.... ..... ..... w...w');
  });

  test('a move out of turn is not taken when the turn comes', () => {
    const black = arrange(OPEN);
    const white = flip(black.opponent, 20, 21);
    flip(black, 0, 1);
    expect([blinking(white), white.frame.scene.turn]).toEqual([[20, 21], 'white']);
  });

  test('a captured piece blinks, and its side cannot move until it is lifted', () => {
    const white = flip(arrange('b.... .w... w.... b.... ....w'), 0, 5).opponent;
    expect([blinking(white), white.lcd]).toEqual([[10], ['Captured!', 'Lift what blinks']]);
    expect(flip(flip(white, 24, 23), 10).frame.scene.turn).toBe('white');
    expect(flip(flip(white, 23), 23).frame.scene.turn).toBe('black');
  });

  test('a board that is drawn is never told to lift or mend anything', () => {
    const white = flip(arrange('b.... .w... w.... b.... ....w'), 0, 5).opponent;
    expect(white.frame.sceneLcd).toEqual(['Your turn', 'Move a piece']);
    expect([flip(white, 2).lcd[0], white.frame.sceneLcd]).toEqual(['Board is wrong', ['Your turn', 'Move a piece']]);
  });

  test('lifting a piece beside a captured one is not a move onto it', () => {
    const white = flip(arrange('b.... ..... ww... b.... ....w'), 0, 5).opponent;
    expect(flip(white, 11).frame.scene).toMatchObject({ turn: 'white', wrong: [10, 11] });
  });

  test('a board that comes back empty is told where its pieces were, and nothing is lost', () => {
    const white = arrange(OPEN).opponent.sense('grid', 0);
    expect(white.frame.scene).toMatchObject({ wrong: [20, 24], grid: setOf([20, 24]) });
    expect(white.sense('grid', white.frame.scene.grid).frame.scene.wrong).toEqual([]);
  });

  test.each([-1, 0.5, 2 ** 25, 2 ** 32])('a grid of %d is ignored', (value) => {
    expect(arrange(OPEN).sense('grid', value).match.inputs).toEqual([]);
  });

  test('a side with no move passes', () => {
    const black = flip(arrange('wb... ..... b.... ..... .....'), 10, 5);
    expect(black.frame.scene).toMatchObject({ turn: 'black', passed: true });
  });
});

describe('the end', () => {
  const LAST_PIECE = 'b.... ..... w.... b.... ....b';

  test('a side with no pieces has lost, and each board shows its own ending', () => {
    const black = flip(arrange(LAST_PIECE), 0, 5);
    expect([black.scores, black.lcd, black.opponent.lcd]).toEqual([
      [3, -3],
      ['You win 3-0', 'Clear the board'],
      ['You lose 0-3', 'Clear the board'],
    ]);
    expect([black.lit, black.opponent.lit.at(-1)]).toEqual([[12, 'green'], 'red']);
  });

  test('each side is told what the next match waits for, and a drawn board is not told to clear itself', () => {
    const black = flip(arrange(LAST_PIECE), 0, 5);
    const adviceAt = ({ lcd, frame }) => [lcd[1], frame.sceneLcd[1]];
    expect(adviceAt(black)).toEqual(['Clear the board', 'Both: Play again']);
    expect(adviceAt(black.sense('grid', 0))).toEqual(['Waiting for them', 'Waiting for them']);
    expect(adviceAt(black.opponent.sense('grid', 0))).toEqual(['Next match soon', 'Next match soon']);
    expect(adviceAt(flip(arrange(LAST_PIECE, { seats: 1 }), 0, 5))).toEqual(['Clear the board', 'Game over']);
  });

  test('the next match starts once both boards are clear, and the ending has been seen', () => {
    const black = flip(arrange(LAST_PIECE), 0, 5).sense('grid', 0);
    expect(black.wait(60_000).state.done).toBeUndefined();
    expect(black.opponent.sense('grid', 0).state.done).toBe(true);
    const alone = flip(arrange(LAST_PIECE, { seats: 1 }), 0, 5).sense('grid', 0);
    expect([alone.wait(2999).state.done, alone.wait(1).state.done]).toEqual([undefined, true]);
  });

  test('the hundredth move without a capture ends it, and equal pieces draw', () => {
    const black = flip(arrange('b...b ..... ..... ..... w...w', { quiet: 98, language: 'fr' }), 0, 1);
    expect(black.scores).toBeUndefined();
    expect([flip(black.opponent, 20, 21).scores, black.lcd[0]]).toEqual([[0, 0], 'Égalité 2-2']);
    expect(flip(arrange('b.... ..... w.... b.... ....w', { quiet: 99 }), 0, 5).state.position.quiet).toBe(0);
  });

  test.each([
    ['a wall with a spare piece behind it', 'b.... bbbbb ..... ..... w....', true],
    ['a wall with nothing behind it', '..... bbbbb ..... ..... w....', false],
    ['a wall with no room behind it', 'bbbbb bbbbb ..... ..... w....', false],
    ['a wall with a gap', 'b.... bbbb. ..... ..... w....', false],
    ['a diagonal wall', 'b.b.. .b... b.... ..... ....w', true],
    ['a wall and a stray piece', 'b.... bbbbb ..... ...b. w....', false],
    ['a wall and a piece on the centre', 'b.b.. .b... b.b.. ..... ....w', true],
  ])('%s, %s, is a barrier: %s', (_, rows, isBarrier) => {
    expect(hasBarrier(...parse(rows))).toBe(isBarrier);
  });

  test('two barriers end it, and one does not', () => {
    expect(flip(arrange('bb... bbbbb ..... wwwww w....'), 1, 2).scores).toEqual([1, -1]);
    expect(flip(arrange('bb... bbbbb ..... wwww. w....'), 1, 2).scores).toBeUndefined();
  });
});

describe('against the computer', () => {
  const move = (box, ply, cells) => box.input({ type: 'move', seat: 1, move: { ply, cells } });
  const isDue = ({ match }) => seega.computer.isDue(match.state, match.setup);

  test.each(['easy', 'hard'])('%s opens with two pieces, and answers after a moment', (level) => {
    const box = play(seega, { level });
    expect(isDue(box)).toBe(true);
    box.input({ type: 'move', seat: 1, move: seega.computer.think(box.state, box.match.setup, () => 0) });
    expect([box.lit.length, isDue(box), box.match.played]).toEqual([3, false, false]);
    flip(box, ...box.frame.scene.places.slice(0, 2));
    expect([box.match.played, isDue(box), isDue(box.wait(300))]).toEqual([true, false, true]);
  });

  test('a stale, illegal or malformed move is ignored, and so is any when a person plays white', () => {
    const box = play(seega);
    move(move(move(move(box, 2, [0, 1]), 0, [12, 1]), 0, [32]), 0, 'e4');
    expect(box.match.inputs).toEqual([]);
    expect(move(move(box, 0, [0, 1]), 2, [2, 3]).match.inputs).toHaveLength(1);
    expect(move(play(seega, { seats: 2 }), 0, [0, 1]).match.inputs).toEqual([]);
  });
});

import { Random } from '@arcade/engine';
import { choose } from './computer';
import { after, EMPTY_BOARD, isLegal, isOver, leadOf } from './position';

function hardsLead(seed) {
  const random = new Random(seed).below;
  const hard = seed % 2;
  let position = EMPTY_BOARD;
  while (!isOver(position)) {
    const change = choose(position, position.turn === hard ? 'hard' : 'easy', random);
    if (!isLegal(position, change)) throw new Error(`Seed ${seed} gave an illegal move at ply ${position.ply}`);
    position = after(position, change);
  }
  return leadOf(position, hard);
}

test('hard beats easy in at least 90 of 100 games, half of them with each colour', () => {
  const leads = Array.from({ length: 100 }, (_, seed) => hardsLead(seed));
  expect(leads.filter((lead) => lead > 0).length).toBeGreaterThanOrEqual(90);
});

import { verify } from 'arcade-fleet/engine';
import { play } from 'arcade-fleet/engine/testing';
import whackAMole from './whack-a-mole';

function nextMole(box) {
  while (box.lit.length === 0) box.wait(10);
  return box.lit[0];
}

test('hitting the lit hole scores, and any other costs a life', () => {
  const box = play(whackAMole).tap('red');
  expect(box.tap(nextMole(box)).lcd).toEqual(['Score 1', 'Lives ***']);
  expect(box.tap(nextMole(box) === 'red' ? 'blue' : 'red').lcd).toEqual(['Score 1', 'Lives **']);
});

test('three moles that get away end the match, whose recording gives the same score', () => {
  const box = play(whackAMole).tap('red');
  box.tap(nextMole(box)).wait(10_000);
  expect(box.lcd).toEqual(['Score 1', 'Game over']);
  expect(verify(whackAMole, box.match.recording())).toEqual([1]);
});

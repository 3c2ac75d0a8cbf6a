import { Screen } from '@arcade/engine';
import { textsIn } from '@arcade/engine/texts';
import { BUILDS } from '@arcade/virtual';
import { SimonTable } from '../testing/simon-table';
import { Claim } from './claim';
import { initialsKeysOf } from './initials';

const START = ['Simon', 'Best: 1'];
const initials = () => ({
  kind: 'initials',
  matchId: 'match-1',
  keys: initialsKeysOf(BUILDS.simon),
  accepted: [],
  letter: 0,
});
const claim = () => ({ kind: 'claim', code: 'K7M2QX' });

function afterMatch(...prompts) {
  const box = new SimonTable().arrive().winLevel().loseLevel();
  for (const prompt of prompts) box.tell((cabinet, now) => cabinet.prompt(now, 0, 'match-1', prompt()));
  return box;
}
const typing = () => afterMatch(initials, claim).wait(10_700).tap('yellow').tap('blue');
const answer = (box, word) => box.tell((cabinet, now) => cabinet.answerInitials(now, 0, 'match-1', word));
const sent = ({ entries }) => entries.flatMap(({ player }) => player ?? []);

test('initials follow the closing screens, and a held button runs through the letters', () => {
  const box = afterMatch(initials, claim);
  expect(box.wait(9999).lcd()).toEqual(['Level 2', 'Game over']);
  expect(box.wait(1).tap('blue').lcd()).toEqual(['Initials: A__', 'yellow:+ blue:OK']);
  box.wait(700).tap('red').tap('blue');
  box.press('yellow').wait(450 + 180);
  expect(box.tap('blue').lcd()[0]).toBe('Initials: ZDA');
  expect([answer(box.tap('blue'), 'taken').lcd(), sent(box)]).toEqual([START, ['ZDA']]);
});

test('initials come first, whichever was heard of first; they give up after 20 s, and the claim code has its turn', () => {
  const box = afterMatch(claim, initials);
  expect(box.wait(29_999).lcd()[0]).toBe('Initials: A__');
  box.wait(1);
  expect([box.lcd(), sent(box)]).toEqual([['Name your score', 'Code K7M2QX'], []]);
});

test('initials that are refused are said to be, and can be entered again', () => {
  const box = answer(typing().tap('blue').tap('blue'), 'refused');
  expect([box.lcd(), box.wait(2000).lcd()[0]]).toEqual([['Not allowed', 'Try other ones'], 'Initials: A__']);
  expect([answer(box.tap('blue').tap('blue').tap('blue'), 'taken').lcd(), sent(box)]).toEqual([START, ['BAA', 'AAA']]);
});

test('initials for a score that has been named meanwhile are said to come too late', () => {
  const box = answer(typing().tap('blue').tap('blue'), 'named');
  expect([box.lcd()[0], box.wait(2000).lcd()]).toEqual(['Already named', START]);
});

describe('a score that is named somewhere else', () => {
  const name = (box, matchId = 'match-1') => box.tell((cabinet, now) => cabinet.stopAskingForName(now, 0, matchId));

  test('ends the initials that are being typed, and no code follows', () => {
    const box = name(typing());
    expect([box.lcd()[0], box.tap('blue').wait(2000).lcd(), sent(box)]).toEqual(['Already named', START, []]);
  });

  test('is not asked about at all, if the closing screens are still showing', () => {
    expect(name(afterMatch(initials, claim)).wait(10_000).lcd()).toEqual(START);
  });

  test('takes its code off the box', () => {
    expect(name(afterMatch(claim).wait(12_000)).lcd()).toEqual(START);
  });

  test('leaves the prompts of a later match alone', () => {
    expect(name(typing(), 'match-0').lcd()[0]).toBe('Initials: BA_');
  });
});

test('a scoreboard that does not answer keeps the box for 5 s', () => {
  const box = typing().tap('blue').tap('blue');
  expect([box.wait(4999).lcd()[0], box.wait(1).lcd()]).toEqual(['Initials: BAA', START]);
});

test.each([
  [
    'a long Identify',
    (box) =>
      box
        .tell((cabinet, now) => cabinet.override(now, 0, {}, 30_000))
        .tap('blue')
        .wait(30_000),
  ],
  ['a drop', (box) => box.leave().wait(50_000).arrive()],
  ['a restart', ({ saved }) => new SimonTable({ saved }).wait(50_000).arrive()],
])('initials that are being typed, and the code after them, outlive %s', (_, interrupt) => {
  const box = interrupt(typing());
  expect([box.lcd()[0], box.wait(20_000).lcd()[1]]).toEqual(['Initials: BA_', 'Code K7M2QX']);
});

test('a claim code stays until a press, which is no move in the next match', () => {
  const box = afterMatch(claim).wait(12_000);
  expect(box.lcd()).toEqual(['Name your score', 'Code K7M2QX']);
  expect(box.tap('blue').lcd()).toEqual(START);
});

test('with an address, an OLED shows the claim as a QR code: dark on light', () => {
  const screen = new Screen();
  new Claim({ ...claim(), publicUrl: 'http://192.168.100.200:8080' }).frame(textsIn('en')).oled(screen);
  // The margin, and then the top of the finder square's left edge.
  expect([...screen.bytes.subarray(0, 5)]).toEqual([0xff, 0xff, 0xff, 0b111, 0b111]);
});

test("the operator's override pauses the match and takes its presses", () => {
  const box = new SimonTable().arrive().tap('blue').wait(1250);
  box.tell((cabinet, now) => cabinet.override(now, 0, { lines: ['Here'] }, 3000));
  expect(box.tap('blue').tap('yellow').lcd()).toEqual(['Here']);
  expect([box.wait(3000).lcd(), box.match.snapshot.now]).toEqual([['Level 1', 'Your turn'], 1250]);
});

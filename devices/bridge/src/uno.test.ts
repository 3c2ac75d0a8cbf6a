import { boxIdSchema, upSchemas } from '@arcade/protocol';
import fc from 'fast-check';
import { anyByte, mutated } from '../../emulation/src/mutations';
import { encodeFrame } from './frames';
import { Uno } from './uno';

const [ANNOUNCE, DATA] = [0x10, 0x30];
const [BUTTON, LED, BUILD, ID, READY, PRESS, PIECES, HEALTH] = [1, 2, 3, 4, 5, 6, 7, 8];

const text = (type, words) => [type, ...Buffer.from(words)];
const READY_OF_0_1_0 = [READY, 1, 1, 0, 1];
const described = (id, ready = [...READY_OF_0_1_0, 1, 0, 0]) => [
  text(BUTTON, 'up'),
  text(LED, 'red'),
  text(BUILD, 'mine'),
  text(ID, id),
  ready,
];
const DESCRIPTION = described('desk-4');
const PLAY = [
  [PIECES, 1, 0, 0, 1],
  [PRESS, 1],
  [HEALTH, 0, 3, 0, 0],
];

jest.useFakeTimers();

/** What the arcade and the operator hear of a board that says these messages after each of its starts. */
function heardOf(...starts) {
  const heard = { ids: [], hellos: [], presses: [], grids: [], news: [] };
  const uplink = {
    attach: ({ parts, firmware, held }) => heard.hellos.push({ ...parts, firmware, held: [...held] }),
    detach: () => {},
    button: (name, down) => heard.presses.push({ name, down }),
    sense: (grid) => heard.grids.push(grid),
  };
  const line = {
    write: () => {},
    report: (news) => heard.news.push(news),
    uplinkOf: (id) => heard.ids.push(id) && uplink,
  };
  const uno = new Uno(line, { shouldCalibrate: () => false });
  for (const messages of starts) {
    uno.read(encodeFrame([ANNOUNCE]));
    messages.forEach((message, index) => uno.read(encodeFrame([DATA | (index % 2), ...message])));
  }
  uno.close();
  return heard;
}

test('a board describes itself, and then plays', () => {
  expect(heardOf([...DESCRIPTION, ...PLAY])).toMatchObject({
    ids: ['desk-4'],
    hellos: [{ buttons: ['up'], leds: ['red'], grid: [5, 5], firmware: 'uno mine 1.1', held: [] }],
    grids: [2 ** 24 + 1],
    presses: [{ name: 'up', down: true }],
    news: ['desk-4, a mine build.'],
  });
});

test('a board with the sketch of 0.1.0 plays too, and keeps its version', () => {
  expect(heardOf([...described('desk-4', READY_OF_0_1_0), ...PLAY])).toMatchObject({
    hellos: [{ firmware: 'uno mine 1', held: [] }],
    presses: [{ name: 'up', down: true }],
  });
});

test('a button that is down before the board is a box is held, and is no press', () => {
  const [pieces, press] = PLAY;
  const release = [PRESS, 0];
  const stuck = described('desk-4', [...READY_OF_0_1_0, 1, 0b1, 0]);
  expect(heardOf([...stuck, pieces])).toMatchObject({ hellos: [{ held: ['up'] }], presses: [] });
  expect(heardOf([...DESCRIPTION, press, pieces])).toMatchObject({ hellos: [{ held: ['up'] }], presses: [] });
  expect(heardOf([...stuck, release, pieces])).toMatchObject({ hellos: [{ held: [] }], presses: [] });
});

test('whatever a board says, the arcade gets only what the protocol allows, and the terminal only text', () => {
  const anyMessage = fc.tuple(fc.nat(9), fc.array(anyByte, { maxLength: 47 })).map(([type, body]) => [type, ...body]);
  const inPlaceOf = (message) =>
    fc.oneof(
      { arbitrary: fc.constant([message]), weight: 8 },
      mutated(message).map((changed) => [changed]),
      fc.array(anyMessage).map((others) => [message, ...others]),
      fc.nat(40).map((times) => Array(times).fill(message)),
    );
  const property = fc.property(fc.tuple(...[...DESCRIPTION, ...PLAY].map(inPlaceOf)), (messages) => {
    const { ids, hellos, presses, grids, news } = heardOf(messages.flat());
    for (const id of ids) boxIdSchema.parse(id);
    for (const hello of hellos) upSchemas.hello.parse(hello);
    for (const { name } of presses) expect(hellos[0].buttons).toContain(name);
    for (const grid of grids) expect(grid).toBeLessThan(2 ** 25);
    expect(news.join()).not.toMatch(/\p{Cc}/u);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a message that is cut short is no release, and no empty grid', () => {
  const { presses, grids } = heardOf([...DESCRIPTION, ...PLAY, [PRESS], [PIECES, 0]]);
  expect([presses.length, grids.length]).toEqual([1, 1]);
});

test('a board that names more parts than a box may have is told so once', () => {
  const buttons = Array.from({ length: 1000 }, (_, index) => text(BUTTON, `button ${index}`));
  expect(heardOf([...buttons, ...DESCRIPTION, ...PLAY])).toMatchObject({
    hellos: [],
    news: [expect.stringMatching(/buttons: .*32.* profile\.h/)],
  });
});

test('a new board that keeps resetting before it has stored its id makes one box', () => {
  const start = [...described(''), ...PLAY];
  const [first, ...later] = heardOf(start, start, start).ids;
  expect(later).toEqual([first, first]);
});

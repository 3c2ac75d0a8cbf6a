import { Screen } from '@arcade/engine';
import { pong, senso, simon, snake } from '@arcade/rules';
import { newBox } from '@arcade/service';
import { BUILDS } from '@arcade/virtual';
import fc from 'fast-check';
import { Cabinet } from './cabinet';
import { viewOf } from './view';

/** Plays a script, waking only when the cabinet asks. Gives every change of what the box shows, and every result. */
function historyOf(game, settings, script, step) {
  const history = [];
  const box = newBox({ id: 'a' });
  Object.assign(box.settings, settings);
  let matches = 0;
  const cabinet = new Cabinet(
    { game, options: game.options.parse({}), boxes: [box] },
    {
      newMatch: () => ({ id: `m${++matches}`, seed: matches }),
      date: () => 0,
      debug() {},
      store: (result) => history.push(JSON.stringify(result)),
    },
    0,
  );
  let shown;
  const settle = (method, now = cabinet.now) => {
    cabinet[method](now);
    if (cabinet.isStoring) {
      cabinet.stored();
      cabinet.tick(now);
    }
    const frame = viewOf(cabinet, 0)?.frame;
    const screen = new Screen();
    frame?.oled?.(screen);
    const showing = JSON.stringify([frame, Buffer.from(screen.bytes).toString('base64')]);
    if (showing !== shown) history.push(`${now} ${(shown = showing)}`);
  };
  const { buttons } = BUILDS[game.id];
  const arrive = () => (cabinet.arrive(0, BUILDS[game.id], 'boot'), settle('tick'));
  arrive();
  for (const [ms, button, event] of script) {
    const end = cabinet.now + ms;
    while (cabinet.wakeAt <= end) settle(step, cabinet.wakeAt);
    settle(step, end);
    if (event === 'drop') {
      cabinet.leave(0);
      settle('tick');
      arrive();
    } else {
      cabinet.button(0, buttons[button % buttons.length], event === 'down');
      settle(step);
    }
  }
  return history;
}

const limit = fc.option(fc.integer({ min: 1, max: 8 }), { freq: 2 });
const settings = fc.record({ abandonAfterS: limit, attractAfterS: limit, sleepAfterS: limit });
const pause = fc.oneof(fc.nat(300), fc.nat(9000));
const event = fc.constantFrom('down', 'down', 'down', 'down', 'up', 'up', 'drop');
const script = fc.array(fc.tuple(pause, fc.nat(5), event), { minLength: 8, maxLength: 20 });

test.each([simon, senso, snake, pong])('in $name, playOn does all that tick would', (game) => {
  const property = fc.property(settings, script, (limits, events) => {
    expect(historyOf(game, limits, events, 'playOn')).toEqual(historyOf(game, limits, events, 'tick'));
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a paused game whose screen has slept, and been woken by a press, sleeps again on time', () => {
  const [up, pauseButton] = ['up', 'pause'].map((name) => BUILDS.snake.buttons.indexOf(name));
  const limits = { abandonAfterS: null, attractAfterS: null, sleepAfterS: 2 };
  const events = [
    [0, up, 'down'],
    [100, pauseButton, 'down'],
    [5000, up, 'down'],
    [9000, up, 'up'],
  ];
  const history = historyOf(snake, limits, events, 'playOn');
  expect(history.slice(-3).map((line) => parseInt(line))).toEqual([2100, 5100, 7100]);
});

import { BUILDS } from './builds';
import { Panel } from './panel';

function senso() {
  const clock = { now: 0 };
  const panel = new Panel(BUILDS.senso, () => clock.now);
  const obey = (kind, message) => panel.obey(kind, JSON.stringify(message));
  const at = (now) => ((clock.now = now), [panel.lit.join(), panel.hertz]);
  obey('echo', { red: [1, 523, 0], yellow: [2, 587, 300] });
  return { panel, obey, at };
}

test('a show plays on its own clock, as often as it is told, and then `on` stays lit', () => {
  const { panel, obey, at } = senso();
  obey('led', { on: 8, steps: [[1, 100, 50]], repeat: 2 });
  expect(panel.steadyForMs).toBe(100);
  expect([99, 100, 150, 299, 300].map((now) => at(now)[0])).toEqual(['red', '', 'red', '', 'blue']);
  expect(panel.steadyForMs).toBe(Infinity);
});

test('an echo lies over `on` while its button is held', () => {
  const { panel, obey, at } = senso();
  obey('led', { on: 8 });
  panel.button('red', true);
  expect(at(5000)).toEqual(['red,blue', 523]);
  panel.button('red', false);
  expect(at(5000)).toEqual(['blue', 0]);
});

test('a running echo outlasts being turned off, but not a message with steps', () => {
  const { panel, obey, at } = senso();
  panel.button('yellow', true);
  obey('echo', {});
  obey('buzzer', { steps: [] });
  expect(at(299)).toEqual(['yellow', 587]);
  obey('buzzer', { steps: [[131, 100]] });
  expect(at(299)).toEqual(['', 131]);
});

import { Screen } from '@arcade/engine';
import { play } from '@arcade/engine/testing';
import { pong } from './pong';

const title = new Screen().fill(16, 0, 1, 64).fill(111, 0, 1, 64).text('Ping', 28, 0, 3).text('Pong', 28, 31, 3);
for (const y of [0, 16, 32, 48]) title.text('8', 0, y, 2).text('8', 115, y, 2);

test.each(['classic', 'match'])('%s shows the title for 2 s, then the court for half a second, then plays', (rules) => {
  const box = play(pong, { rules });
  expect(box.tap('down').wait(1999).screen.bytes).toEqual(title.bytes);
  expect(box.match.played).toBe(false);
  const court = box.wait(1).screen.bytes;
  expect(court).not.toEqual(title.bytes);
  expect(box.wait(499).screen.bytes).toEqual(court);
  expect(box.wait(41).screen.bytes).not.toEqual(court);
});

test.each([{ rules: 'classic' }, { bestOf: 5 }])(
  '%j ends after 60 s without a press, and the title stays',
  (options) => {
    const box = play(pong, options).wait(10_000).tap('down');
    expect(box.wait(59_999).scores).toBeUndefined();
    expect(box.wait(1).scores).toHaveLength(1);
    expect([box.wait(3_600_000).screen.bytes, box.state.done]).toEqual([title.bytes, undefined]);
    expect(box.tap('up').state.done).toBe(true);
  },
);

test('a box that nobody plays comes to rest on the title, and has nothing to record', () => {
  const box = play(pong).wait(60_000);
  expect([box.screen.bytes, box.state.wakeAt, box.state.done]).toEqual([title.bytes, undefined, undefined]);
  expect(box.tap('up').match.played).toBe(false);
});

test('each set of rules and length has its variant, and only a match takes an opponent', () => {
  const all = [{}, { bestOf: 3 }, { bestOf: 5 }, { rules: 'classic', bestOf: 3 }].map((each) =>
    pong.options.parse(each),
  );
  expect([...all.map((options) => pong.variant(options, 1)), pong.variant(all[1], 2)]).toEqual(pong.variants);
  expect(all.map(pong.allowsOpponent)).toEqual([true, true, true, false]);
});

import { Screen, verify } from '@arcade/engine';
import { pong, seega, simon, snake } from '@arcade/rules';
import { newBox } from '@arcade/service';
import { BUILDS } from '@arcade/virtual';
import { Cabinet } from './cabinet';
import { claim } from './claim';
import { Initials, initialsKeysOf } from './initials';
import { override } from './interlude';
import { viewOf } from './view';

/** A cabinet on a virtual clock that wakes only when it asks to, with an outbox that takes results at once. */
function cabinetOf(game, { options = {}, seats = 1, settings = {}, saved, slowOutbox = false, ...box } = {}) {
  const results = [];
  const boxes = ['host', 'guest'].slice(0, seats).map((id) => newBox({ id, ...box }));
  Object.assign(boxes[0].settings, settings);
  let matches = 0;
  const cabinet = new Cabinet(
    { game, options: game.options.parse(options), boxes },
    {
      newMatch: () => ({ id: `m${++matches}`, seed: matches }),
      date: () => 0,
      debug() {},
      store: (result) => results.push(result),
    },
    0,
    saved,
  );
  const tick = (now) => {
    cabinet.tick(now);
    if (cabinet.isStoring && !slowOutbox) {
      cabinet.stored();
      cabinet.tick(now);
    }
  };
  const it = {
    cabinet,
    results,
    do: (event) => (event(cabinet), tick(cabinet.now), it),
    arrive: (seat = 0, boot = 'boot') => it.do(() => cabinet.arrive(seat, BUILDS[game.id], boot)),
    leave: (seat = 0) => it.do(() => cabinet.leave(seat)),
    press: (name, seat = 0) => it.do(() => cabinet.button(seat, name, true)),
    tap: (name, seat = 0) => it.press(name, seat).do(() => cabinet.button(seat, name, false)),
    wait(ms) {
      const end = cabinet.now + ms;
      while (cabinet.wakeAt < end) tick(cabinet.wakeAt);
      return (tick(end), it);
    },
    frame: (seat = 0) => viewOf(cabinet, seat).frame,
    lcd: (seat = 0) => it.frame(seat).lcd,
    matchTime: () => cabinet.bout.match.now,
    scores: () => results.map(({ seats }) => seats.map(({ score }) => score)),
    /** Simon, up to Well done at level 1. */
    winLevel: () => it.tap('blue').wait(1250).tap(cabinet.bout.match.state.sequence[0]),
    loseLevel: () => it.wait(7500).tap(cabinet.bout.match.state.sequence[0] === 'blue' ? 'yellow' : 'blue'),
  };
  return it;
}

describe('a box that drops', () => {
  test('finds its match where it was, if it is back within 60 s', () => {
    const box = cabinetOf(simon).arrive().tap('blue').wait(400).leave().wait(59_999).arrive();
    expect([box.matchTime(), box.lcd()]).toEqual([400, ['Level 1', 'Watch']]);
    expect(box.wait(850).lcd()).toEqual(['Level 1', 'Your turn']);
  });

  test('ends its match after 60 s, and the score so far counts', () => {
    const box = cabinetOf(simon).arrive().winLevel().leave();
    expect(box.wait(59_999).scores()).toEqual([]);
    expect(box.wait(1).scores()).toEqual([[1]]);
    expect(verify(simon, box.results[0].recording)).toEqual([1]);
  });

  test.each(['other', undefined])(
    'ends its match by coming back with the boot %s, and its best is forgotten',
    (boot) => {
      const box = cabinetOf(simon)
        .arrive()
        .winLevel()
        .leave()
        .do((cabinet) => cabinet.arrive(0, BUILDS.simon, boot));
      expect([box.scores(), box.lcd()]).toEqual([[[1]], ['Simon', 'Best: 0']]);
    },
  );

  test('gets a countdown in a real-time game, during which presses do nothing', () => {
    const box = cabinetOf(snake).arrive().tap('up').wait(100).leave().wait(5000).arrive();
    expect(box.lcd()).toEqual(['Get ready', '3']);
    expect(box.tap('left').wait(2999).lcd()).toEqual(['Get ready', '1']);
    expect([box.wait(11).matchTime(), box.cabinet.bout.match.inputs.length]).toEqual([110, 1]);
  });

  test('has let go of its buttons', () => {
    const box = cabinetOf(pong).arrive().wait(3000).press('down').leave();
    expect(box.cabinet.bout.match.inputs.map(({ type }) => type)).toEqual(['press', 'release']);
  });

  test('keeps a board game through a reboot', () => {
    const box = cabinetOf(seega).arrive();
    const { bout } = box.cabinet;
    expect(box.leave().arrive(0, 'other').cabinet.bout).toBe(bout);
  });

  test('is not hurried by time in which the server could not hear it', () => {
    const box = cabinetOf(simon)
      .arrive()
      .winLevel()
      .do((cabinet) => cabinet.forgetBoxes(500_000));
    expect(box.wait(59_000).arrive().lcd()).toEqual(['Level 1', 'Well done']);
  });
});

describe('two people', () => {
  test('wait for each other', () => {
    const table = cabinetOf(pong, { seats: 2 }).arrive(0).wait(100_000);
    expect([table.lcd(0), table.cabinet.bout]).toEqual([['Waiting for', 'the other player'], undefined]);
    expect(table.arrive(1).wait(10).matchTime()).toBe(10);
  });

  test('after a power cut at both, the first one back has not lost by it', () => {
    const table = cabinetOf(pong, { seats: 2 }).arrive(0).arrive(1).wait(2600).tap('down', 0).leave(0).leave(1);
    expect(table.arrive(0, 'new').scores()).toEqual([[0, 0]]);
  });

  test('one who leaves for good loses', () => {
    const table = cabinetOf(pong, { seats: 2 }).arrive(0).arrive(1).wait(2600).tap('down', 0).leave(1).wait(60_000);
    expect(table.scores()).toEqual([[1, -1]]);
    expect(verify(pong, table.results[0].recording)).toEqual([1, -1]);
  });
});

describe('a result', () => {
  test('stops the clock until it is stored, and becomes the best on the next start screen', () => {
    const box = cabinetOf(simon, { slowOutbox: true }).arrive().winLevel().loseLevel();
    const endedAt = box.matchTime();
    expect([box.wait(30_000).matchTime(), box.scores()]).toEqual([endedAt, [[1]]]);
    expect(box.do((cabinet) => cabinet.stored()).lcd()).toEqual(['Level 2', 'Wrong']);
    expect([box.wait(10_000).lcd(), box.results.length]).toEqual([['Simon', 'Best: 1'], 1]);
  });

  test('is not made of a match that nobody played', () => {
    expect(cabinetOf(snake).arrive().wait(60_000).tap('restart').wait(60_000).leave().wait(60_000).results).toEqual([]);
  });

  test('bears the name that the box had when play began', () => {
    const box = cabinetOf(simon, { player: 'Ada' }).arrive().winLevel();
    box.cabinet.lineup.boxes[0] = { ...box.cabinet.lineup.boxes[0], player: 'Grace' };
    expect(box.loseLevel().results[0].seats[0].player).toBe('Ada');
  });

  test('is not handed over again by a cabinet restored from the snapshot stored with it', () => {
    const saved = JSON.parse(JSON.stringify(cabinetOf(simon).arrive().winLevel().loseLevel().cabinet.snapshot()));
    const box = cabinetOf(simon, { saved }).arrive();
    expect([box.lcd(), box.wait(10_000).lcd(), box.results]).toEqual([['Level 2', 'Wrong'], ['Simon', 'Best: 1'], []]);
  });
});

test('a stored record replaces the best on a start screen', () => {
  const box = cabinetOf(simon, { options: { best: 'fleet' } }).arrive();
  expect(box.do((cabinet) => (cabinet.records = { box: 3, fleet: 8 })).lcd()).toEqual(['Simon', 'Best: 8']);
});

test('a muted box keeps its lights and loses its sound', () => {
  const box = cabinetOf(simon, { muted: true }).arrive().tap('blue');
  expect(box.frame()).toMatchObject({ leds: { show: expect.anything() } });
  expect(box.frame().sound).toBeUndefined();
  expect(box.wait(1250).frame().echo.blue).toEqual({ leds: ['blue'] });
});

test('after the rules have thrown, the score so far counts and the next match waits', () => {
  const box = cabinetOf(simon)
    .arrive()
    .winLevel()
    .do((cabinet) => cabinet.fail());
  expect([box.scores(), box.lcd()]).toEqual([[[1]], ['The game failed', 'It will restart']]);
  expect(box.wait(10_000).lcd()).toEqual(['Simon', 'Best: 1']);
});

describe('unattended', () => {
  test('an abandoned match ends, and its score counts', () => {
    const box = cabinetOf(simon, { settings: { abandonAfterS: 30 } })
      .arrive()
      .winLevel();
    expect(box.wait(29_999).results).toEqual([]);
    expect([box.wait(1).results[0].recording.end.reason, box.lcd()]).toEqual(['abandoned', ['Simon', 'Best: 1']]);
  });

  test('an idle box runs an attract show, and the press that ends it starts the game', () => {
    const box = cabinetOf(simon, { settings: { attractAfterS: 20 } })
      .arrive()
      .wait(20_000);
    expect(box.frame()).toMatchObject({
      lcd: ['Simon', 'Press a button'],
      leds: { show: { since: 20_000, repeat: 0 } },
    });
    expect(box.tap('blue').lcd()).toEqual(['Level 1', 'Watch']);
    expect(box.wait(100_000).lcd()).toEqual(['Level 1', 'Your turn']);
  });

  test('an attract show that begins during a countdown leaves no timer behind', () => {
    const box = cabinetOf(pong, { settings: { attractAfterS: 20 } })
      .arrive()
      .wait(18_000)
      .leave()
      .arrive();
    expect([box.lcd()[0], box.wait(2000).cabinet.wakeAt]).toEqual(['Get ready', Infinity]);
  });

  test('an idle OLED sleeps until a press', () => {
    const box = cabinetOf(snake, { settings: { sleepAfterS: 60 } }).arrive();
    expect(box.wait(59_999).frame().oled).toBeDefined();
    expect(box.wait(1).frame().oled).toBeUndefined();
    expect(box.tap('up').frame().oled).toBeDefined();
  });
});

describe('interludes', () => {
  function afterMatch(sequel) {
    return cabinetOf(simon)
      .arrive()
      .winLevel()
      .loseLevel()
      .do((cabinet) => cabinet.place(0).sequels.push(sequel));
  }
  const initials = (entered) => (now) => new Initials(initialsKeysOf(BUILDS.simon), 'Initials', now, entered);

  test('initials follow the closing screens, and a held button runs through the letters', () => {
    const entered = jest.fn();
    const box = afterMatch(initials(entered));
    expect(box.wait(9999).lcd()).toEqual(['Level 2', 'Game over']);
    expect(box.wait(1).tap('blue').lcd()).toEqual(['Initials: A__', 'yellow:+ blue:OK']);
    box
      .wait(700)
      .tap('red')
      .tap('blue')
      .press('yellow')
      .wait(450 + 180)
      .tap('blue');
    expect(box.lcd()[0]).toBe('Initials: ZDA');
    expect([box.tap('blue').lcd(), entered.mock.calls]).toEqual([['Simon', 'Best: 1'], [['ZDA']]]);
  });

  test('initials give up after 20 s', () => {
    const entered = jest.fn();
    expect([afterMatch(initials(entered)).wait(30_000).lcd(), entered.mock.calls]).toEqual([['Simon', 'Best: 1'], []]);
  });

  test('a claim code stays until a press, which is no move in the next match', () => {
    const box = afterMatch((now) => claim('K7M2QX', 'Name your score', undefined, now)).wait(12_000);
    expect(box.lcd()).toEqual(['Name your score', 'Code K7M2QX']);
    expect(box.tap('blue').lcd()).toEqual(['Simon', 'Best: 1']);
  });

  test('with an address, an OLED shows the claim as a QR code: dark on light', () => {
    const screen = new Screen();
    claim('K7M2QX', 'Name your score', 'http://192.168.100.200:8080', 0).frame.oled(screen);
    // The margin, and then the top of the finder square's left edge.
    expect([...screen.bytes.subarray(0, 5)]).toEqual([0xff, 0xff, 0xff, 0b111, 0b111]);
  });

  test("the operator's override pauses the match and takes its presses", () => {
    const box = cabinetOf(simon).arrive().tap('blue').wait(1250);
    box.do((cabinet) => (cabinet.place(0).interlude = override({ lines: ['Here'] }, 1250, 4250)));
    expect(box.tap('blue').tap('yellow').lcd()).toEqual(['Here']);
    expect([box.wait(3000).lcd(), box.matchTime()]).toEqual([['Level 1', 'Your turn'], 1250]);
  });
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Match, recordingSchema, verify } from '@arcade/engine';
import { frozen } from '@arcade/engine/testing';
import { stageSchema } from '@arcade/protocol';
import * as publicEngine from 'arcade-fleet/engine';
import fc from 'fast-check';
import { roomGames } from '.';

const questions = Array.from({ length: 4 }, (_, n) => ({ question: `Q${n}`, answers: ['a', 'b', 'c'], right: n % 3 }));
const throughJson = (value) => JSON.parse(JSON.stringify(value));

const scripts = fc.record({
  seed: fc.nat(),
  seats: fc.constantFrom(1, 2, 5, 200),
  language: fc.constantFrom('en', 'fr'),
  actions: fc.array(fc.record({ waitMs: fc.nat(900), seat: fc.nat(199), choice: fc.nat(9) }), {
    maxLength: 80,
    size: 'max',
  }),
});

test.each(roomGames)('$id replays as it was played and saved, with texts that fit, whatever is pressed', (game) => {
  const holds = ({ seed, seats, language, actions }) => {
    const options = game.options.parse({ language, ...(game.id === 'quiz' && { questions }) });
    let match = new Match(game, { options, seats, best: 0, seed });
    for (const { waitMs, seat, choice } of actions) {
      match = new Match(game, match.setup, {
        resume: { snapshot: throughJson(match.snapshot()), inputs: match.inputs },
      });
      const { stage } = match.overview(frozen(match.state));
      const button =
        (choice < 7 && match.state.sequence?.[match.state.answered[seat % seats]]) ||
        ['yellow', 'blue', 'red'][choice % 3];
      const input =
        stage.next && choice === 9
          ? { type: 'move', seat: 0, move: stage.next.step }
          : { type: 'press', seat: seat % seats, button };
      match.input(match.now + waitMs, input);
      expect([
        stageSchema.safeParse(stage).error,
        match.view(seat % seats).lcd.filter((line) => line.length > 16),
      ]).toEqual([undefined, []]);
    }
    match.stop('stopped');
    expect(verify(game, recordingSchema.parse(throughJson(match.recording())))).toEqual(match.end.scores);
  };
  fc.assert(fc.property(scripts, holds), { seed: 1, numRuns: 15 });
});

test.each(roomGames)('$id with company stays off its default leaderboard', (game) => {
  const options = game.options.parse({});
  expect([1, 2, 200].map((seats) => game.variant(options, seats))).toEqual([game.variants[0], 'room', 'room']);
});

test("they take nothing from the engine that a user's own game cannot", () => {
  const files = roomGames.flatMap(({ id }) => readdirSync(join(__dirname, id)).map((file) => join(id, file)));
  const sources = [...files, 'room.ts']
    .filter((file) => !file.endsWith('.test.ts'))
    .map((file) => readFileSync(join(__dirname, file), 'utf8'));
  const imported = [...sources.join().matchAll(/import \{([^}]*)\} from '@arcade\/engine'/g)].flatMap(([, names]) =>
    names.split(','),
  );
  const values = imported.map((name) => name.trim()).filter((name) => name && !name.startsWith('type '));
  expect(values).toContain('EVERY_LED');
  expect(values.filter((name) => !(name in publicEngine))).toEqual([]);
});

// If this fails, stored matches would play out differently. Raise the game's version and save a new recording.
test.each(roomGames)('the kept recording of $id still gives its scores', (game) => {
  const recording = JSON.parse(readFileSync(join(__dirname, 'fixtures', `${game.id}.json`), 'utf8'));
  expect(verify(game, recording)).toEqual(recording.end.scores);
});

import { text } from 'node:stream/consumers';
import { MAX_SEATS } from '@arcade/protocol';
import { type MatchInitials, outboxDepth, type OutboxTables } from '@arcade/service';
import { WordFilter } from '@arcade/service/names/word-filter';
import { drain } from '../drain';
import { withRecording } from '../recordings';
import { latestScoresOf } from '../scores';
import { resultOf } from './results';
import { NOW, SECRETS, type Store } from './store';

const HOUR_MS = 3_600_000;

const initials = (matchId: string, player: string, seat = 0): MatchInitials => ({
  type: 'initials',
  matchId,
  seat,
  at: NOW + 1,
  player,
});

export function drainTests(storeOf: () => Store): void {
  test('a result that comes twice is stored and announced once', async () => {
    const store = storeOf();
    const result = resultOf({ matchId: 'once' });
    expect((await store.take(result)).matches).toHaveLength(1);
    expect((await store.take(result)).matches).toEqual([]);
    expect(await store.lines()).toEqual(['1 once 1']);
  });

  test('two scoreboards that drain at once store each result once', async () => {
    const store = storeOf();
    await store.post(...Array.from({ length: 80 }, (_, score) => resultOf({ score })));
    const [one, other] = await Promise.all([store.take(), store.take()]);
    expect(one.matches.length + other.matches.length).toBe(80);
    expect((await store.page()).total).toBe(80);
  });

  test('a renamed site takes its scores along, and a new site of the old name keeps its own', async () => {
    const store = storeOf();
    const earlier = Array.from({ length: 120 }, (_, n) => resultOf({ site: n % 2 ? 'Lab' : 'Hall', at: NOW }));
    const renaming = { type: 'site-renaming', from: 'Lab', to: 'Shed', at: NOW } as const;
    await store.take(...earlier, renaming, resultOf({ site: 'Lab', at: NOW }));
    const boards = await Promise.all(['Shed', 'Lab', 'Hall'].map((site) => store.page({ site })));
    expect(boards.map(({ total }) => total)).toEqual([60, 1, 60]);
  });

  test('a drain that fails before its commit leaves the result in the outbox', async () => {
    const store = storeOf();
    await store.post(resultOf({ matchId: 'safe' }));
    const crash = store.write(async (transaction) => {
      await drain(transaction, new WordFilter(), store.codes, SECRETS);
      throw new Error('Power cut');
    });
    await expect(crash).rejects.toThrow('Power cut');
    await store.take();
    expect(await store.lines()).toEqual(['1 safe 1']);
  });

  test('entries that cannot be read are set aside, and block no other', async () => {
    const store = storeOf();
    await store.database
      .writer<OutboxTables>()
      .insertInto('outbox')
      .values({ id: 'torn', at: 0, entry: '{"ty' })
      .execute();
    const odd = resultOf({ matchId: 'odd', player: 'a\0b', site: '\ud800', at: 3 });
    odd.recording.options = { text: '\0\ud800' };
    const { refused } = await store.take(resultOf({ matchId: 'half', score: 0.5, at: 2 }), odd);

    expect(refused.map(({ id }) => id)).toEqual(['torn', 'half']);
    expect(await store.lines()).toEqual(['1 odd 1']);
    expect(await outboxDepth(store.database.reader())).toBe(0);
    const kept = await store.read(({ db }) => db.selectFrom('refused_entries').selectAll().orderBy('at').execute());
    expect(kept).toMatchObject([{ entry: '{"ty' }, { reason: expect.stringContaining('seats.0.score') as string }]);
  });

  test('each seat is announced with its rank, and as a record if it beats all before it', async () => {
    const store = storeOf();
    await store.take(resultOf({ score: 5 }), resultOf({ score: 99, source: 'bot', box: 'bot-1' }));
    const { matches } = await store.take(
      resultOf({ score: 5, at: NOW }, { score: -5 }),
      resultOf({ score: 7, at: NOW + 1 }),
      resultOf({ score: 6, at: NOW + 2 }),
    );
    expect(matches.map(({ score, rank, record }) => [score, rank, record])).toEqual([
      [5, 3, false],
      [-5, 5, false],
      [7, 1, true],
      [6, 2, false],
    ]);
  });

  test("a box's latest scores come newest first, whatever their game", async () => {
    const store = storeOf();
    await store.take(resultOf({ at: NOW, score: 1 }, { score: 9 }), resultOf({ at: NOW + 1, game: 'pong', score: 2 }));
    const latest = await store.read((transaction) => latestScoresOf(transaction, 'desk-1'));
    expect(latest.map(({ score }) => score)).toEqual([2, 1]);
  });

  test('a score of 0 is no record, though it be the first or beat all before it', async () => {
    const { matches } = await storeOf().take(
      resultOf({ game: 'pong', score: -3, at: NOW }),
      resultOf({ game: 'pong', score: 0, at: NOW + 1 }),
      resultOf({ score: 0, at: NOW + 2 }),
    );
    expect(matches.filter(({ score }) => score === 0)).toMatchObject([{ record: false }, { record: false }]);
  });

  test('a seat keeps the place and lag that it came with, and without them its place follows the scores', async () => {
    const { matches } = await storeOf().take(
      resultOf({ at: NOW, score: -7, place: 1, lagMs: 62.5 }, { score: 7, place: 2, lagMs: 0 }),
      resultOf({ at: NOW + 1, score: -3 }, { score: 3 }),
      resultOf({ at: NOW + 2, score: 0, place: 0, lagMs: -1 }, { score: 0, lagMs: 2 ** 40 }),
    );
    expect(matches.map(({ place }) => place)).toEqual([1, 2, 2, 1, 1, 1]);
    expect(matches.map(({ lagMs }) => lagMs)).toEqual([63, 0, null, null, null, null]);
  });

  test('each of 200 seats is stored, gets a claim code, and can be named and hidden by itself', async () => {
    const store = storeOf();
    const seats = Array.from({ length: MAX_SEATS }, (_, seat) => ({ score: seat, place: MAX_SEATS - seat }));
    const { matches, offers } = await store.take(resultOf({ matchId: 'hall', ...seats[0] }, ...seats.slice(1)));
    expect(matches).toMatchObject(seats.map(({ score, place }) => ({ seat: score, place, rank: place })));
    expect(matches.filter(({ record }) => record)).toMatchObject([{ seat: 199 }]);
    expect(new Set(offers.map(({ code }) => code)).size).toBe(MAX_SEATS);
    const last = offers.find(({ box }) => box === 'desk-200');
    expect(await store.read((transaction) => store.codes.scoreOf(transaction, last?.code ?? ''))).toMatchObject({
      seat: 199,
    });

    await store.take(initials('hall', 'ZOE', 199));
    await store.change('hall', { player: 'Zoe' }, 198);
    expect((await store.lines()).slice(0, 2)).toEqual(['1 ZOE 199', '2 hall 197']);
    await store.change('hall', { hidden: 1 }, 199);
    const { total, entries } = await store.page();
    expect([total, entries[0]]).toMatchObject([199, { rank: 1, player: 'Zoe', seat: 198, place: 2 }]);
  });

  test("initials name a score that has no name, and a visitor's rude name is dropped but not the score", async () => {
    const store = storeOf();
    const { answers } = await store.take(
      resultOf({ matchId: 'a', score: 4, at: NOW }),
      resultOf({ matchId: 'b', score: 3, at: NOW }),
      resultOf({ matchId: 'c', score: 2, at: NOW, player: 'Dick' }),
      resultOf({ matchId: 'd', score: 1, at: NOW, player: 'sh1t', source: 'browser' }),
      ...[initials('a', 'ZOE'), initials('b', 'ASS'), initials('c', 'BOB'), initials('unknown', 'EVE')],
    );
    expect(await store.lines()).toEqual(['1 ZOE 4', '2 b 3', '3 Dick 2', '4 d 1']);
    expect(answers.map(({ matchId, answer }) => `${matchId} ${answer}`)).toEqual(['a taken', 'b refused', 'c named']);
  });

  test("a seat's box hears what became of each try at initials, and the same if one comes twice", async () => {
    const store = storeOf();
    await store.take(resultOf({ matchId: 'pair' }, { score: 2 }));
    const tries = { ASS: 'refused', ZOE: 'taken', BOB: 'named', FUK: 'named' };
    for (const [player, answer] of [...Object.entries(tries), ['ZOE', 'taken'] as const]) {
      const { answers } = await store.take(initials('pair', player, 1));
      expect(answers).toEqual([{ box: 'desk-2', matchId: 'pair', answer }]);
    }
    expect(await store.lines()).toEqual(['1 ZOE 2', '2 pair 1']);
  });

  test('initials find their score behind a backlog, although the clock went back between them', async () => {
    const store = storeOf();
    await store.take(
      ...Array.from({ length: 30 }, () => resultOf({ at: NOW - 1 })),
      resultOf({ matchId: 'last', score: 2, at: NOW }),
      { type: 'initials', matchId: 'last', seat: 0, at: NOW - HOUR_MS, player: 'ZOE' },
    );
    expect((await store.lines())[0]).toBe('1 ZOE 2');
  });

  test('a long recording is stored in a drain of its own, and comes back whole', async () => {
    const store = storeOf();
    const long = resultOf({ matchId: 'long' });
    long.recording.inputs = Array.from({ length: 6000 }, (_, at) => ({ at, type: 'press', seat: 0, button: 'é"🎮' }));
    await store.post(long, resultOf({}));
    const first = await store.write((transaction) => drain(transaction, new WordFilter(), store.codes, SECRETS));
    expect(first).toMatchObject({ matches: [{ matchId: 'long' }], hasMore: true });

    const facts = { matchId: 'long', variant: '2', at: '', durationMs: 0, results: [] };
    const json = await text(withRecording(store.database.reader(), facts));
    expect(JSON.parse(json)).toEqual({ ...facts, ...long.recording });
  });

  test.each([
    ['runs on', 1],
    ['goes back', -HOUR_MS],
  ])("a spare inherits a dead box's scores, and hands them on if it dies too, as the clock %s", async (_, stepMs) => {
    const store = storeOf();
    await store.take(
      ...Array.from({ length: 120 }, (_, n) =>
        resultOf({ box: 'dead', score: n, at: NOW, player: n % 2 ? 'Ann' : null }),
      ),
      resultOf({ box: 'spare', score: 200, at: NOW, player: 'Ann' }),
      { type: 'replacement', from: 'dead', to: 'spare', at: NOW + stepMs },
      { type: 'replacement', from: 'spare', to: 'third', at: NOW + 2 * stepMs },
      resultOf({ matchId: 'namesake', box: 'dead', at: NOW + 3 * stepMs }),
    );
    const { total, entries } = await store.page({ box: 'third' });
    expect([total, entries[0]?.score, entries[1]?.score]).toEqual([61, 200, 118]);
    expect(await store.lines({ box: 'spare' })).toEqual([]);
    expect(await store.lines({ box: 'dead' })).toEqual(['1 namesake 1']);
    expect((await store.page()).total).toBe(62);
  });
}

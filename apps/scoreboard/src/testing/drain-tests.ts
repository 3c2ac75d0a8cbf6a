import { outboxDepth, type OutboxTables } from '@arcade/service';
import { CLAIM_WITHIN_MS, scoreOfCode } from '../claims';
import { drain } from '../drain';
import { WordFilter } from '@arcade/service/names/word-filter';
import { resultOf } from './results';
import { NOW, type Store } from './store';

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

  test('a drain that fails before its commit leaves the result in the outbox', async () => {
    const store = storeOf();
    await store.post(resultOf({ matchId: 'safe' }));
    const crash = store.write(async (session) => {
      await drain(session, new WordFilter(), NOW);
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
    const pair = resultOf({ score: 5, at: NOW });
    pair.seats.push({ seat: 1, box: 'desk-2', site: null, source: 'box', player: null, score: -5 });
    const { matches } = await store.take(
      pair,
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

  test("initials name a score that has no name, and a visitor's rude name is dropped but not the score", async () => {
    const store = storeOf();
    const initials = (matchId: string, player: string) =>
      ({ type: 'initials', matchId, seat: 0, at: NOW + 1, player }) as const;
    await store.take(
      resultOf({ matchId: 'a', score: 4, at: NOW }),
      resultOf({ matchId: 'b', score: 3, at: NOW }),
      resultOf({ matchId: 'c', score: 2, at: NOW, player: 'Dick' }),
      resultOf({ matchId: 'd', score: 1, at: NOW, player: 'sh1t', source: 'browser' }),
      ...[initials('a', 'ZOE'), initials('b', 'ASS'), initials('c', 'BOB'), initials('unknown', 'EVE')],
    );
    expect(await store.lines()).toEqual(['1 ZOE 4', '2 b 3', '3 Dick 2', '4 d 1']);
  });

  test('only a fresh, unnamed score from a real box gets a claim code, which runs out', async () => {
    const store = storeOf();
    const { offers } = await store.take(
      resultOf({ matchId: 'fresh', at: NOW }),
      resultOf({ at: NOW - CLAIM_WITHIN_MS }),
      resultOf({ at: NOW, player: 'Ann' }),
      resultOf({ at: NOW, source: 'browser' }),
    );
    expect(offers).toMatchObject([{ matchId: 'fresh', expiresAt: '2026-03-18T11:05:00.000Z' }]);
    const typed = ` ${offers[0]?.code.toLowerCase()}-`;
    const at = (now: number): Promise<unknown> => store.read((session) => scoreOfCode(session, typed, now));
    expect(await at(NOW + CLAIM_WITHIN_MS - 1)).toMatchObject({ match_id: 'fresh' });
    expect(await at(NOW + CLAIM_WITHIN_MS)).toBeUndefined();
  });

  test("a spare inherits a dead box's scores, and hands them on if it dies too", async () => {
    const store = storeOf();
    await store.take(
      ...Array.from({ length: 120 }, (_, n) =>
        resultOf({ box: 'dead', score: n, at: NOW, player: n % 2 ? 'Ann' : null }),
      ),
      resultOf({ box: 'spare', score: 200, at: NOW, player: 'Ann' }),
      { type: 'replacement', from: 'dead', to: 'spare', at: NOW + 1 },
      { type: 'replacement', from: 'spare', to: 'third', at: NOW + 2 },
      resultOf({ matchId: 'namesake', box: 'dead', at: NOW + 3 }),
    );
    const { total, entries } = await store.page({ box: 'third' });
    expect([total, entries[0]?.score, entries[1]?.score]).toEqual([61, 200, 118]);
    expect(await store.lines({ box: 'spare' })).toEqual([]);
    expect(await store.lines({ box: 'dead' })).toEqual(['1 namesake 1']);
    expect((await store.page()).total).toBe(62);
  });
}

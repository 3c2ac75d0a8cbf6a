import { ERASURE_PREFIX, type PlayerErasure } from '@arcade/service';
import { noteErasure } from '@arcade/service/names/erasures';
import { sql } from 'kysely';
import { deleteScore } from '../deleting';
import { scoresOfMatch } from '../scores';
import { scoreboardSchema } from '../tables';
import { resultOf } from './results';
import { DAY_MS, NOW, SECRETS, type Store } from './store';

const erasureOf = (player: string): PlayerErasure => ({ type: 'erasure', id: `${ERASURE_PREFIX}1`, player, at: 0 });

export function deletingTests(storeOf: () => Store): void {
  const rowsOf = (table: string): Promise<unknown[]> =>
    storeOf().read((transaction) => transaction.rows(sql`select * from ${sql.table(table)}`));
  const remove = (matchId: string): Promise<void> =>
    storeOf().write(async (transaction) => {
      const [score] = await scoresOfMatch(transaction, matchId);
      if (score) await deleteScore(transaction, score);
    });

  test("an erasure leaves the name in no table: not in a past day's boards, a hidden score or a refused entry", async () => {
    const store = storeOf();
    await store.take(
      resultOf({ player: 'D’Arcy', score: 9, at: NOW }),
      resultOf({ matchId: 'hidden', player: "d'ARCY", at: NOW }),
      resultOf({ player: 'D’Arcy', score: 0.5 }),
      resultOf({ player: 'Dora', score: 3, at: NOW }),
    );
    await store.change('hidden', { hidden: 1 });
    await store.turnTo(NOW + DAY_MS);
    await store.take(erasureOf(" d'arcy"));

    expect(JSON.stringify(await Promise.all(scoreboardSchema.tables.map(rowsOf)))).not.toMatch(/arcy/i);
    expect(await rowsOf('refused_entries')).toHaveLength(1);
    expect(await store.page()).toMatchObject({ total: 1, entries: [{ rank: 1, player: 'Dora' }] });
  });

  test('an opponent keeps their score and the recording, which goes with its last score', async () => {
    const store = storeOf();
    await store.take(resultOf({ matchId: 'duel', player: 'Ada', score: 5 }, { player: 'Bob', score: 2 }));
    await store.take(erasureOf('Ada'));
    expect(await store.lines()).toEqual(['1 Bob 2']);
    expect(JSON.stringify(await rowsOf('recordings'))).toContain('seed');
    await store.take(erasureOf('Bob'));
    expect(await rowsOf('recordings')).toEqual([{ match_id: 'duel', recording: '' }]);
  });

  test('a result before the erasure is deleted, one that was on its way loses the name, and a namesake keeps it', async () => {
    const store = storeOf();
    await store.write(({ db }) => noteErasure(db, SECRETS, 'ADA', 8));
    await store.take(
      resultOf({ matchId: 'before', player: 'Ada', namedIn: 7, score: 4 }),
      erasureOf('Ada'),
      resultOf({ matchId: 'late', player: 'Ada', namedIn: 7, score: 3 }),
      resultOf({ matchId: 'of-0.1.0', player: 'Ada', score: 2 }),
      resultOf({ matchId: 'namesake', player: 'Ada', namedIn: 8, score: 1 }),
    );
    expect(await store.lines()).toEqual(['1 late 3', '2 of-0.1.0 2', '3 Ada 1']);
  });

  test("a deleted score gives way to its player's next best, and stays deleted if its result comes twice", async () => {
    const store = storeOf();
    const best = resultOf({ matchId: 'best', player: 'Ada', score: 9 });
    await store.take(resultOf({ player: 'Ada', score: 4 }), best);
    await remove('best');
    await store.take(best);
    expect(await store.lines()).toEqual(['1 Ada 4']);
  });

  test("a deleted score's id and claim code go to no other", async () => {
    const store = storeOf();
    await store.take(resultOf({ matchId: 'first' }));
    await remove('first');
    expect(await rowsOf('claims')).toEqual([]);
    await store.take(resultOf({ matchId: 'second' }));
    expect(await rowsOf('scores')).toMatchObject([{ id: 2, match_id: 'second' }]);
  });
}

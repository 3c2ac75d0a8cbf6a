import { Settings } from '@arcade/service';
import fc from 'fast-check';
import { BLOCK_SIZE } from '../boards/blocks';
import { ALL_TIME, type BoardFilter, storedVariants } from '../boards/boards';
import { boxBestsOf, type Page } from '../boards/pages';
import { periodsAt, sweep } from '../boards/periods';
import { Calendar } from '../calendar';
import { deleteScore, erasePlayer } from '../deleting';
import { toStore } from '../entry';
import { changeScores, storeResults } from '../scores';
import type { ScoreRow } from '../tables';
import { resultOf } from './results';
import { DAY_MS, NOW, type Store, ZONE } from './store';

const periods = periodsAt(NOW, ZONE);
const { day, week, month } = periods;

/** The ranking rules, the slow and obvious way. */
function plainly(scores: ScoreRow[], filter: Partial<BoardFilter>, once = 'players'): Page['entries'] {
  const { since, until, site, box, source } = { ...ALL_TIME, ...filter };
  const seen = new Set<unknown>();
  const listed = scores
    .filter((row) => !row.hidden && row.at >= since && row.at < until)
    .filter((row) => (source ? row.source === source : row.source !== 'bot'))
    .filter((row) => (!site || row.site === site) && (!box || row.box === box))
    .sort((a, b) => b.score - a.score || a.at - b.at || a.id - b.id)
    .filter((row) => seen.size < seen.add(once === 'boxes' ? row.box : (row.player?.toLowerCase() ?? row.id)).size);
  return listed.map((row) => ({ ...row, rank: 1 + listed.findIndex(({ score }) => score === row.score) }));
}

const BOXES = [
  { box: 'desk-1', source: 'box' },
  { box: 'desk-2', source: 'box' },
  { box: 'guest-1', source: 'browser' },
  { box: 'bot-1', source: 'bot' },
] as const;
const anyPlayer = fc.constantFrom(null, 'Ann', 'ANN', 'Bo');
const anyResult = fc
  .record({
    at: fc.constantFrom(
      NOW,
      NOW - 1,
      day.since,
      ...[day, week, month].flatMap(({ since, until }) => [since - 1, until]),
    ),
    score: fc.integer({ min: -1, max: 3 }),
    site: fc.constantFrom(null, 'Hall'),
    player: anyPlayer,
    where: fc.constantFrom(...BOXES),
  })
  .map(({ where, ...rest }) => resultOf({ ...rest, ...where }));
const anyChange = fc.oneof(
  fc.record({ player: anyPlayer }),
  fc.record({ hidden: fc.constantFrom(0 as const, 1 as const) }),
);
const anyScope = fc.record(
  {
    site: fc.constant('Hall'),
    box: fc.constantFrom(...BOXES.map(({ box }) => box)),
    source: fc.constantFrom(...BOXES.map(({ source }) => source)),
  },
  { requiredKeys: [] },
);
const anyFilter = fc
  .tuple(fc.constantFrom(...Object.values(periods)), anyScope)
  .map(([span, scope]) => ({ ...span, ...scope }));

const SIMON = { game: 'simon', variant: '2' };
/** Its ends fall on scores, and just beside them. */
const anyRange = fc
  .tuple(
    fc.constantFrom(0, month.since - 1, week.since, day.since - 1, day.since, NOW - 1, NOW),
    fc.constantFrom(day.since, NOW, NOW + 1, day.until, week.until + 1, ALL_TIME.until),
    fc.oneof(fc.constant({}), anyScope),
  )
  .map(([since, until, scope]) => ({ ...SIMON, since, until, ...scope }));

export function boardTests(storeOf: () => Store): void {
  const stored = (): Promise<ScoreRow[]> => storeOf().read(({ db }) => db.selectFrom('scores').selectAll().execute());

  test('ranks are 1, 2, 2, 4, the earlier first, and a named player stands once, with their best', async () => {
    const store = storeOf();
    await store.take(
      resultOf({ matchId: 'late', score: 5, at: NOW }),
      resultOf({ matchId: 'early', score: 5, at: NOW - 1 }),
      resultOf({ player: 'ann', score: 6 }),
      resultOf({ player: 'Ann', score: 9 }),
      resultOf({ matchId: 'last', score: -2 }),
      resultOf({ source: 'bot', box: 'bot-1', score: 10 }),
      resultOf({ variant: '3', score: 10 }),
    );
    expect(await store.lines()).toEqual(['1 Ann 9', '2 early 5', '2 late 5', '4 last -2']);
    expect(await store.lines({}, { limit: 2, offset: 2 })).toEqual(['2 late 5', '4 last -2']);
    expect(await store.page({}, { limit: 2, offset: 9 })).toEqual({ total: 4, entries: [] });
  });

  test('every board agrees with the plain rules, whatever is stored, renamed and hidden', async () => {
    const store = storeOf();
    const round = fc.tuple(fc.array(anyResult, { maxLength: 8 }), fc.array(anyChange, { maxLength: 3 }), fc.nat());
    const filters = fc.array(anyFilter, { minLength: 15, maxLength: 15 });
    const property = fc.asyncProperty(
      fc.array(round, { minLength: 2, maxLength: 4 }),
      filters,
      async (rounds, asked) => {
        await store.reset();
        const ids: string[] = [];
        for (const [results, changes, pick] of rounds) {
          await store.take(...results);
          ids.push(...results.map(({ matchId }) => matchId));
          for (const [n, change] of changes.entries()) await store.change(ids[(pick + n) % ids.length] ?? '', change);
        }
        const scores = await stored();
        for (const filter of [{}, ...asked]) {
          const entries = plainly(scores, filter);
          expect(await store.page(filter)).toEqual({ total: entries.length, entries });
        }
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 12, endOnFailure: true });
  });

  test('a range agrees with the plain rules after each score that is stored, changed, deleted or erased', async () => {
    const store = storeOf();
    const anyEdit = fc.oneof(
      anyChange,
      fc.constantFrom({ site: 'Hall' }, { box: 'desk-2' }, 'delete' as const, 'erase' as const),
    );
    const anyRound = fc.record({
      results: fc.array(anyResult, { minLength: 1, maxLength: 6 }),
      edits: fc.array(fc.tuple(anyEdit, fc.nat()), { maxLength: 3 }),
      filters: fc.array(anyRange, { minLength: 4, maxLength: 4 }),
      offset: fc.constantFrom(0, 0, 1, 3),
    });
    for (const { results, edits, filters, offset } of fc.sample(anyRound, { seed: 7, numRuns: 25 })) {
      await store.take(...results, resultOf({ variant: '3', at: NOW }));
      for (const [edit, pick] of edits) {
        const all = (await stored()).sort((a, b) => a.id - b.id);
        const score = all[pick % all.length] as ScoreRow;
        await store.write<unknown>((transaction) => {
          if (edit === 'erase') return erasePlayer(transaction, 'Bo');
          return edit === 'delete' ? deleteScore(transaction, score) : changeScores(transaction, [score], edit);
        });
      }
      const scores = (await stored()).filter(({ variant }) => variant === SIMON.variant);
      for (const filter of filters) {
        for (const once of ['players', 'boxes'] as const) {
          const all = plainly(scores, filter, once);
          const page = await store.ranges.page(filter, { offset, limit: 20 }, once);
          expect(page).toEqual({ total: all.length, entries: all.slice(offset, offset + 20) });
        }
      }
      expect(await store.ranges.haveEntries(filters)).toEqual(
        filters.map((filter) => plainly(scores, filter).length > 0),
      );
    }
  });

  test('ranges start again from a database that has gone back in time', async () => {
    const store = storeOf();
    const { ranges } = store;
    const total = async (): Promise<number> => (await ranges.page({ ...SIMON, ...day }, { offset: 0, limit: 1 })).total;
    await store.take(resultOf({ at: NOW }), resultOf({ at: NOW }));
    expect(await total()).toBe(2);
    await store.reset();
    await store.take(resultOf({ at: NOW }));
    expect(await total()).toBe(1);
  });

  test('pages deep in a board of many blocks are right, also after entries have left it', async () => {
    const store = storeOf();
    const many = Array.from({ length: 3.5 * BLOCK_SIZE }, (_, n) =>
      resultOf({ source: 'bot', score: n % 7 < 4 ? 5 : n % 11, at: month.since - 1 - ((n * 7919) % 1000) }),
    );
    for (const part of [many.slice(0, 2500), many.slice(2500)])
      await store.write((transaction) => storeResults(transaction, part.map(toStore)));
    const range = { ...SIMON, source: 'bot', since: month.since - 700, until: month.since - 200 } as const;
    expect(await store.ranges.haveEntries([range])).toEqual([true]);
    const some = (await stored()).filter(({ id }) => id % 9 === 0);
    await store.write((transaction) => changeScores(transaction, some, { hidden: 1 }));

    const blocks = await store.read(({ db }) => db.selectFrom('blocks').select('size').execute());
    expect(Math.max(...blocks.map(({ size }) => size))).toBeLessThan(2 * BLOCK_SIZE);
    const all = plainly(await stored(), { source: 'bot' });
    for (let offset = 0; offset < all.length + 100; offset += 100) {
      const page = await store.page({ source: 'bot' }, { offset, limit: 100 });
      expect(page).toEqual({ total: all.length, entries: all.slice(offset, offset + 100) });
    }
    const inRange = plainly(await stored(), range);
    for (let offset = 0; offset < inRange.length + 100; offset += 100) {
      const page = await store.ranges.page(range, { offset, limit: 100 });
      expect(page).toEqual({ total: inRange.length, entries: inRange.slice(offset, offset + 100) });
    }
  });

  test("a new day's board starts empty, and yesterday's is swept away", async () => {
    const store = storeOf();
    const standings = async (): Promise<number> =>
      (await store.read(({ db }) => db.selectFrom('standings').selectAll().execute())).length;
    await store.take(resultOf({ player: 'Ann', score: 9, at: NOW }));
    const calendar = new Calendar(store.database, new Settings({ timeZone: ZONE }));
    expect(await calendar.periods(day.until - 1)).toEqual(periods);
    const { day: tomorrow } = await calendar.periods(day.until);
    await store.take(resultOf({ player: 'Ann', score: 2, at: NOW + DAY_MS }));
    const before = await standings();
    while (await store.write(sweep));

    expect(await store.lines(tomorrow)).toEqual(['1 Ann 2']);
    expect(await store.lines(week)).toEqual(['1 Ann 9']);
    expect([before, await standings()]).toEqual([15, 12]);
  });

  test('a score from a clock that ran ahead is on the boards of its own date, and on that of all time', async () => {
    const store = storeOf();
    await store.turnTo(NOW + 14 * DAY_MS);
    await store.take(resultOf({ player: 'Ann', score: 9, at: NOW + 14 * DAY_MS }));
    await store.turnTo(NOW);
    await store.take(resultOf({ player: 'Ann', score: 2, at: NOW }));
    for (const period of [day, week, month]) expect(await store.lines(period)).toEqual(['1 Ann 2']);
    expect(await store.lines()).toEqual(['1 Ann 9']);
  });

  test('names that differ only by their kind of apostrophe, dash or space are one player', async () => {
    const store = storeOf();
    const names = [
      "D'Arcy",
      'd’arcy',
      'Ann  Lee',
      'Ann\u00A0Lee',
      'Jo-Jo',
      'Jo–Jo',
      'علی\u200Cرضا',
      'علیرضا',
      'Zoé',
      'Zoe',
    ];
    await store.take(...names.map((player, n) => resultOf({ player, score: -n })));
    const { entries } = await store.page();
    expect(entries.map(({ player }) => player)).toEqual([0, 2, 4, 6, 8, 9].map((n) => names[n]));
  });

  test('after a change of time zone, the boards are made again from the scores', async () => {
    const store = storeOf();
    await store.take(resultOf({ player: 'Ann', at: day.since - 1 }), resultOf({ player: 'Bo', at: NOW }));
    await store.turnTo(NOW, 'Asia/Tokyo');
    expect(await store.lines(periodsAt(NOW, 'Asia/Tokyo').day)).toEqual(['1 Ann 1', '1 Bo 1']);
    await store.turnTo(NOW);
    expect(await store.lines(day)).toEqual(['1 Bo 1']);
  });

  test('each variant that has a score is found once, under its own game', async () => {
    const store = storeOf();
    await store.take(
      ...['b', 'a', 'b'].map((variant, n) => resultOf({ variant, box: `desk-${n}` })),
      resultOf({ game: 'snake', variant: 'c', source: 'bot' }),
      resultOf({ game: 'removed' }),
    );
    const found = await store.read((transaction) =>
      storedVariants(transaction, [{ id: 'simon' }, { id: 'snake' }, { id: 'pong' }]),
    );
    expect(found.map(({ game, variant }) => `${game} ${variant}`)).toEqual(['simon a', 'simon b', 'snake c']);
  });

  test("each box's best is ranked and paged", async () => {
    const store = storeOf();
    const scores = { a: [3, 8], b: [8], c: [1, 2] };
    await store.take(
      ...Object.entries(scores).flatMap(([box, made], n) => made.map((score) => resultOf({ box, score, at: NOW + n }))),
    );
    const page = async (offset: number): Promise<unknown[]> => {
      const filter = { game: 'simon', variant: '2', ...ALL_TIME };
      const { total, entries } = await store.read((transaction) =>
        boxBestsOf(transaction, filter, { limit: 2, offset }),
      );
      return [total, ...entries.map(({ rank, box, score }) => `${rank} ${box} ${score}`)];
    };
    expect([await page(0), await page(2), await page(4)]).toEqual([[3, '1 a 8', '1 b 8'], [3, '3 c 2'], [3]]);
  });
}

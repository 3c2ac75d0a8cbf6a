import { CLAIM_WITHIN_MS, ClaimCodes } from '../claims';
import { resultOf } from './results';
import { DAY_MS, NOW, type Store } from './store';

const MINUTE_MS = 60_000;

export function claimTests(storeOf: () => Store): void {
  let passedMs = 0;
  let stepMs = 0;
  beforeEach(() => {
    passedMs = stepMs = 0;
    jest.spyOn(Date, 'now').mockImplementation(() => NOW + passedMs + stepMs);
    jest.spyOn(performance, 'now').mockImplementation(() => passedMs);
  });
  afterEach(() => jest.restoreAllMocks());

  const newCode = async (): Promise<string> => (await storeOf().take(resultOf({}))).offers[0]?.code ?? '';

  async function expectFiveMinutes(codes: ClaimCodes, code: string): Promise<void> {
    const works = async (): Promise<boolean> =>
      (await storeOf().read((transaction) => codes.scoreOf(transaction, code))) !== undefined;
    passedMs = CLAIM_WITHIN_MS - 1;
    expect(await works()).toBe(true);
    passedMs = CLAIM_WITHIN_MS;
    expect(await works()).toBe(false);
  }

  test('only a fresh, unnamed score from a real box gets a code, which runs out and is deleted', async () => {
    const store = storeOf();
    const { offers } = await store.take(
      resultOf({ matchId: 'fresh' }),
      resultOf({ at: NOW - CLAIM_WITHIN_MS }),
      resultOf({ player: 'Ann' }),
      resultOf({ source: 'browser' }),
    );
    expect(offers).toMatchObject([{ matchId: 'fresh', expiresAt: '2026-03-18T11:05:00.000Z' }]);
    await expectFiveMinutes(store.codes, ` ${offers[0]?.code.toLowerCase()}-`);
    await store.codes.tend(store.database);
    expect(await store.read(({ db }) => db.selectFrom('claims').selectAll().execute())).toEqual([]);
  });

  test('the codes that wait are listed by site and game until they are used or run out, across a restart', async () => {
    const store = storeOf();
    const ids = ['first', 'second', 'named', 'hidden'];
    await store.take(...ids.map((matchId, n) => resultOf({ matchId, site: 'Hall', at: NOW - 9 + n })));
    await store.take(resultOf({ matchId: 'senso', game: 'senso' }));
    await store.change('named', { player: 'Ann' });
    await store.change('hidden', { hidden: 1 });
    const restarted = new ClaimCodes();
    const waiting = async (query = {}): Promise<string[]> =>
      (await store.read((transaction) => restarted.waiting(transaction, query))).map(({ match_id }) => match_id);

    expect(await waiting()).toEqual(['first', 'second', 'senso']);
    expect(await waiting({ site: 'Hall' })).toEqual(['first', 'second']);
    expect(await waiting({ games: 'senso,pong' })).toEqual(['senso']);
    passedMs = CLAIM_WITHIN_MS;
    expect(await waiting()).toEqual([]);
  });

  describe.each([
    ['an hour back', -60 * MINUTE_MS],
    ['years ahead', 4000 * DAY_MS],
  ])('when the clock is set %s', (_, step) => {
    test('a code lasts five minutes', async () => {
      const code = await newCode();
      stepMs = step;
      await expectFiveMinutes(storeOf().codes, code);
    });

    test('a code lasts five minutes across a restart as well', async () => {
      const { codes, database } = storeOf();
      const code = await newCode();
      stepMs = step;
      passedMs = 2 * MINUTE_MS;
      await codes.tend(database);
      await expectFiveMinutes(new ClaimCodes(), code);
    });
  });

  test('a code lasts no more than five minutes from a start with a clock that is behind', async () => {
    const code = await newCode();
    stepMs = -DAY_MS;
    const restarted = new ClaimCodes();
    await restarted.tend(storeOf().database);
    await expectFiveMinutes(restarted, code);
  });
}

import fc from 'fast-check';
import { NO_GAME, rebalance, shareOf } from './shares';

/** Lets every replica follow its plan until none has one, and returns how many shares moved away from a holder. */
function settle(replicas, holders) {
  let given = 0;
  for (let round = 0; round < 3; round++) {
    for (const replica of replicas) {
      const { give, take } = rebalance(replica, replicas, holders);
      for (const share of give) given += holders.delete(share);
      for (const share of take) holders.set(share, replica.epoch);
    }
  }
  return given;
}
const countOf = (holders, epoch, game) =>
  [...holders].filter(([share, holder]) => holder === epoch && share.startsWith(`${game}/`)).length;

test('replicas that join one by one end up with even parts, and only what the newcomer takes moves', () => {
  const epochs = fc.uniqueArray(fc.string({ minLength: 1 }), { minLength: 1, maxLength: 7 });
  const property = fc.property(epochs, (all) => {
    const holders = new Map();
    for (const [index, newcomer] of all.entries()) {
      const replicas = all.slice(0, index + 1).map((epoch) => ({ epoch, games: ['pong'] }));
      const moved = settle(replicas, holders);
      const counts = replicas.map(({ epoch }) => countOf(holders, epoch, 'pong'));
      expect([holders.size, Math.max(...counts) - Math.min(...counts) <= 1]).toEqual([64, true]);
      expect(moved).toBe(index === 0 ? 0 : countOf(holders, newcomer, 'pong'));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a pool has its games to itself for as long as it lives', () => {
  const general = { epoch: 'general', games: ['simon', 'pong'] };
  const holders = new Map();
  settle([general], holders);
  settle([general, { epoch: 'pool', games: ['pong'], isPool: true }], holders);
  expect([countOf(holders, 'general', 'simon'), countOf(holders, 'pool', 'pong')]).toEqual([64, 64]);

  for (const [share, holder] of holders) if (holder === 'pool') holders.delete(share);
  settle([general], holders);
  expect(countOf(holders, 'general', 'pong')).toBe(64);
});

test('boxes without a game are heard when every replica is in a pool, and a game is shared only by those that have it', () => {
  const holders = new Map();
  settle(
    [
      { epoch: 'a', games: ['simon', NO_GAME], isPool: true },
      { epoch: 'b', games: ['own', NO_GAME] },
      { epoch: 'c', games: [] },
    ],
    holders,
  );
  expect([countOf(holders, 'a', NO_GAME), countOf(holders, 'b', NO_GAME), countOf(holders, 'b', 'own')]).toEqual([
    32, 32, 64,
  ]);
});

test('a host keeps its partition, since replicas of two versions must agree on it', () => {
  expect(shareOf('123456789', 'pong')).toBe(`pong/${0xcbf43926 % 64}`);
});

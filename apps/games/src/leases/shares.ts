// A share is one game in one partition: the unit that a replica leases.
import { crc32 } from 'node:zlib';

export const PARTITIONS = 64;
/** Stands for the game of a box that has none yet. Someone must still hear its hello. */
export const NO_GAME = '';

/** By the host's id, so that both seats of a match have one owner. */
export const shareOf = (host: string, game: string): string => `${game}/${crc32(host) % PARTITIONS}`;

export const sharesOf = (game: string): string[] =>
  Array.from({ length: PARTITIONS }, (_, partition) => `${game}/${partition}`);

export interface Replica {
  epoch: string;
  /** The games of its pool, or null if it runs whatever has no pool. */
  games: string[] | null;
}

/** What one replica should give up and take for all to hold an even part, moving as little as can be. */
export function rebalance(
  epoch: string,
  games: string[],
  replicas: Replica[],
  holders: Map<string, string>,
): { give: string[]; take: string[] } {
  const plan = { give: [] as string[], take: [] as string[] };
  for (const game of games) {
    const pool = replicas.filter((replica) => replica.games?.includes(game));
    const runners = (pool.length > 0 ? pool : replicas.filter((replica) => !replica.games))
      .map((replica) => replica.epoch)
      .sort();
    const rank = runners.indexOf(epoch);
    const due = rank < 0 ? 0 : Math.floor(PARTITIONS / runners.length) + (rank < PARTITIONS % runners.length ? 1 : 0);

    const held = sharesOf(game).filter((share) => holders.get(share) === epoch);
    const free = sharesOf(game).filter((share) => !holders.has(share));
    plan.give.push(...held.slice(due));
    plan.take.push(...free.slice(0, Math.max(0, due - held.length)));
  }
  return plan;
}

// A share is one game in one partition: the unit that a replica leases.
import { crc32 } from 'node:zlib';

export const PARTITIONS = 64;
/** Stands for the game of a box that has none yet. Someone must still hear its hello. */
export const NO_GAME = '';

/** By the seating's id, so that all its seats have one owner. */
export const shareOf = (seating: string, game: string): string => `${game}/${crc32(seating) % PARTITIONS}`;

export const sharesOf = (game: string): string[] =>
  Array.from({ length: PARTITIONS }, (_, partition) => `${game}/${partition}`);

export interface Replica {
  epoch: string;
  /** Those that it can run. */
  games: string[];
  /** Whether it was given them with `--games`. It then has them to itself, with the rest of its pool. */
  isPool: boolean;
}

/** What one replica should give up and take for all to hold an even part, moving as little as can be. */
export function rebalance(
  { epoch, games }: Replica,
  replicas: Replica[],
  holders: Map<string, string>,
): { give: string[]; take: string[] } {
  const plan = { give: [] as string[], take: [] as string[] };
  for (const game of games) {
    const able = replicas.filter((replica) => replica.games.includes(game));
    const pool = able.filter(({ isPool }) => isPool && game !== NO_GAME);
    const runners = (pool.length > 0 ? pool : able).map((replica) => replica.epoch).sort();
    const rank = runners.indexOf(epoch);
    const due = rank < 0 ? 0 : Math.floor(PARTITIONS / runners.length) + (rank < PARTITIONS % runners.length ? 1 : 0);

    const held = sharesOf(game).filter((share) => holders.get(share) === epoch);
    const free = sharesOf(game).filter((share) => !holders.has(share));
    plan.give.push(...held.slice(due));
    plan.take.push(...free.slice(0, Math.max(0, due - held.length)));
  }
  return plan;
}

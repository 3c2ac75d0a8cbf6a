import type { SeenResult } from '@arcade/bots';
import { type Recording, verify } from '@arcade/engine';
import { games } from '@arcade/rules';
import { type ArcadeApi, eventually } from '@arcade/testing';

interface Entry {
  matchId: string;
  score: number;
}

/** Checks that each result seen has an entry of its own, that no match has two, and that every entry replays. */
export async function expectStoredOnce(api: ArcadeApi, results: SeenResult[]): Promise<void> {
  for (const game of games) {
    const ofGame = results.filter((result) => result.game === game.id);
    for (const box of new Set(ofGame.map((result) => result.box))) {
      const seen = ofGame.filter((result) => result.box === box);
      const entries = await eventually(async () => {
        const board = await api.get<{ entries: Entry[] }>(
          `/api/leaderboards/${game.id}?box=${box}&source=bot&limit=100`,
        );
        expect(withoutEntry(seen, board.entries)).toEqual([]);
        return board.entries;
      });

      const seeds = [];
      for (const { matchId, score } of entries) {
        const recording = await api.get<Recording>(`/api/matches/${matchId}`);
        expect(verify(game, recording)[0]).toBe(score);
        seeds.push(recording.seed);
      }
      // A match that was stored twice would have one seed, whatever its ids.
      expect({ box, seeds }).toEqual({ box, seeds: [...new Set(seeds)] });
    }
  }
}

function withoutEntry(seen: SeenResult[], entries: Entry[]): SeenResult[] {
  const unused = entries.map(({ score }) => score);
  return seen.filter(({ score }) => {
    const index = unused.findIndex((stored) => score === undefined || stored === score);
    return index < 0 || unused.splice(index, 1).length === 0;
  });
}

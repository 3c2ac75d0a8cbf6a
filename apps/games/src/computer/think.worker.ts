// Runs computer opponents' searches, so that they never hold up a press.
import { parentPort, workerData } from 'node:worker_threads';
import { type Json, type ManySeatGame, type Progress, Random, type Setup } from '@arcade/engine';
import { games } from '@arcade/rules';

export interface Question {
  game: string;
  state: Progress;
  setup: Setup<unknown, number>;
  seed: number;
}
export type Answer = { move: Json } | { error: Error };

/** Users' own games, by id, as ES modules. */
const modules = workerData as ReadonlyMap<string, string>;

async function find(id: string): Promise<ManySeatGame | undefined> {
  const text = modules.get(id);
  if (!text) return games.find((game) => game.id === id);
  return (
    (await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`)) as { default: ManySeatGame }
  ).default;
}

parentPort?.on('message', ({ game, state, setup, seed }: Question) => {
  void find(game)
    .then((found): Answer => ({ move: found?.computer?.think(state, setup, new Random(seed).below) ?? null }))
    .catch((error: Error): Answer => ({ error }))
    .then((answer) => parentPort?.postMessage(answer));
});

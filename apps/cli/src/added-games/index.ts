import { Catalogue, type Game, type ManySeatGame } from '@arcade/engine';
import type { BoxLanguage } from '@arcade/engine/texts';
import { GameFile } from './game-file';
import { guarded } from './guard';
import { checkShape } from './shape';
import { trialPlay } from './trial';

async function load(file: GameFile, others: readonly Game[]): Promise<Game> {
  const game = guarded(checkShape(await file.run(), file), file);
  if (others.some(({ id }) => id === game.id)) {
    throw file.mistakeIn('id', `there is a game "${game.id}" already. Give this one another id.`);
  }
  trialPlay(game, file);
  return game;
}

/**
 * The built-in games, and then those in users' own files. The error has a line for each file with a mistake.
 * @param yielding More built-in games, each of which makes way for a user's game of its id.
 */
export async function loadCatalogue(
  builtIn: readonly Game[],
  paths: string[],
  language?: BoxLanguage,
  yielding: readonly ManySeatGame[] = [],
): Promise<Catalogue> {
  const games = [...builtIn];
  const modules = new Map<string, string>();
  const mistakes: string[] = [];
  for (const path of paths) {
    try {
      const file = await GameFile.bundle(path);
      const game = await load(file, games);
      games.push(game);
      modules.set(game.id, file.module);
    } catch (error) {
      mistakes.push(error instanceof Error ? error.message : String(error));
    }
  }
  if (mistakes.length > 0) throw new Error(mistakes.join('\n'));
  const kept = yielding.filter(({ id }) => !modules.has(id));
  return new Catalogue([...builtIn, ...kept, ...games.slice(builtIn.length)], modules, language);
}

import type { Game } from '@arcade/engine';
import type { Parts } from '@arcade/protocol';
import { games } from '@arcade/rules';
import { type Resource, useApi } from '../shell/use-api';

const importRules = async (path: string): Promise<Game> =>
  ((await import(/* @vite-ignore */ path)) as { default: Game }).default;

/** A game's rules: built in, or fetched from the arcade if a user added them. */
export function useRules(id: string | undefined): Omit<Resource<Game>, 'reload'> {
  const builtIn = games.find((game) => game.id === id);
  const added = useApi<Game>(builtIn || !id ? null : `/api/games/${encodeURIComponent(id)}/rules.js`, importRules);
  return builtIn ? { data: builtIn, error: undefined } : added;
}

/** The box that a browser builds for a game: what it needs, and the optional parts that make it better. */
export function partsFor(game: Pick<Game, 'id' | 'needs'>, options: unknown): Parts {
  const needs = game.needs(options);
  const board: Parts = game.id === 'seega' ? { scene: true, lcd: [16, 2] } : {};
  return { buzzer: game.id !== 'seega' && game.id !== 'snake', echo: true, ...board, ...needs };
}

import type { Game } from '@arcade/engine';
import type { Parts } from '@arcade/protocol';
import { games } from '@arcade/rules';
import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { PageError } from '../shell/error-text';

async function importRules(id: string): Promise<Game> {
  try {
    const path = `/api/games/${encodeURIComponent(id)}/rules.js`;
    return ((await import(/* @vite-ignore */ path)) as { default: Game }).default;
  } catch {
    throw new PageError('play.no-rules', { game: id });
  }
}

/** A game's rules: built in, or fetched from the arcade if a user added them. */
export function useRules(id: string | undefined): UseQueryResult<Game> {
  return useQuery({
    queryKey: ['rules', id],
    queryFn: id ? () => importRules(id) : skipToken,
    initialData: games.find((game) => game.id === id),
    staleTime: 'static',
    structuralSharing: false,
  });
}

/** The box that a browser builds for a game: what it needs, and the optional parts that make it better. */
export function partsFor(game: Pick<Game, 'id' | 'needs'>, options: unknown): Parts {
  const needs = game.needs(options);
  const board: Parts = game.id === 'seega' ? { scene: true, lcd: [16, 2] } : {};
  return { buzzer: game.id !== 'seega' && game.id !== 'snake', echo: true, ...board, ...needs };
}

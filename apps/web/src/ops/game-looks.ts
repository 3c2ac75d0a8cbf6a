import { useGames } from '../shell/games';

const COLOURS = 6;

const colourAt = (index: number): string => `series-${(index % COLOURS) + 1}`;

/** Gives a game's name, and a colour that stays its own whatever else was played. */
export function useGameLooks(): (id: string) => { label: string; colour: string } {
  const { data: games = [] } = useGames();
  return (id) => {
    const index = games.findIndex((game) => game.id === id);
    return { label: games[index]?.name ?? id, colour: index < 0 ? 'muted' : colourAt(index) };
  };
}

// When more claim codes wait than fit, they take turns: first those that have had none, then whose turn is longest ago.

export interface Turns {
  /** The codes that have had a whole turn, the longest ago first. */
  had: string[];
  /** Those that were up when this turn began. One that came up in the middle of it stays for the next. */
  having: string[];
}

export const NO_TURNS: Turns = { had: [], having: [] };

/** @param waiting The oldest first. */
export function codesUp({ had }: Turns, waiting: string[], room: number): string[] {
  const [all, served] = [new Set(waiting), new Set(had)];
  return [...waiting.filter((code) => !served.has(code)), ...had.filter((code) => all.has(code))].slice(0, room);
}

export function nextTurn(turns: Turns, waiting: string[], room: number): Turns {
  const all = new Set(waiting);
  const done = codesUp(turns, waiting, room).filter((code) => turns.having.includes(code));
  const had = [...turns.had.filter((code) => all.has(code) && !done.includes(code)), ...done];
  return { had, having: codesUp({ had, having: [] }, waiting, room) };
}

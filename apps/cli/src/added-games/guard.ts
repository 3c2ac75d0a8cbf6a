import type { Frame, Game } from '@arcade/engine';
import { describeIssues } from '@arcade/protocol';
import type { GameFile } from './game-file';
import { RETURNS } from './shape';

/** Freezes what is new in a state, so that a change in place throws at its own line, and checks that JSON can hold it. */
function seal(value: unknown, path: string): void {
  if (value === null || value === undefined || typeof value === 'string' || typeof value === 'boolean') return;
  if (typeof value === 'number' && Number.isFinite(value)) return;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) {
    const kind = typeof value === 'number' ? value : `a ${value.constructor?.name ?? 'bare object'}`;
    throw new Error(`${path} is ${kind}, which cannot be saved. Keep the state to plain JSON.`);
  }
  if (Object.isFrozen(value)) return;
  for (const [key, item] of Object.entries(Object.freeze(value))) seal(item, `${path}.${key}`);
}

/** The same game, but whatever it gets wrong, at any time, is thrown with the file and the line. */
export function guarded(game: Game, file: GameFile): Game {
  function guard<Args extends unknown[], Result>(member: string, call: (...args: Args) => Result): typeof call {
    return (...args) => {
      try {
        return call(...args);
      } catch (error) {
        throw file.explain(error, member);
      }
    };
  }

  function checked(member: keyof Game, result: unknown): unknown {
    const issues = RETURNS[member]?.safeParse(result).error?.issues;
    if (issues) throw new Error(`${member} returned something wrong: ${describeIssues(issues)}.`);
    if (member === 'start' || member === 'update') seal(result, 'state');
    if (member !== 'view') return result;
    const frame = result as Frame;
    return frame.oled ? { ...frame, oled: guard('view', frame.oled) } : frame;
  }

  const members = Object.entries(game).map(([member, value]: [string, unknown]) => {
    if (typeof value !== 'function') return [member, value];
    return [member, guard(member, (...args) => checked(member as keyof Game, value.apply(game, args)))];
  });
  const { computer } = game;
  return {
    ...(Object.fromEntries(members) as Game),
    computer: computer && {
      isDue: guard('isDue', computer.isDue.bind(computer)),
      think: guard('think', computer.think.bind(computer)),
    },
  };
}

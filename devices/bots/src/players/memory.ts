// What Simon and Senso have in common: watching lights, then pressing them back.
import type { Player, Routine } from '../player';

/** The LEDs that light up alone, in order, for as long as `isShowing` holds. */
export function* memorise(player: Player, isShowing: () => boolean): Routine<string[]> {
  const seen: string[] = [];
  let before: string | undefined;
  while (isShowing()) {
    const [lit, another] = player.panel.lit;
    if (lit && !another && lit !== before) seen.push(lit);
    before = lit;
    yield* player.watch();
  }
  return seen;
}

/** Presses what was seen, and slips more often the longer it is. A player who saw nothing guesses. */
export function* repeat(player: Player, seen: string[], isTurn: () => boolean): Routine {
  for (const colour of seen.length > 0 ? seen : [undefined]) {
    yield* player.pause(150, 450);
    if (!isTurn()) return;
    const guess = player.anyOf(Object.keys(player.panel.echoes).filter((other) => other !== colour));
    const button = player.slips(0.05 + seen.length * 0.02) ? guess : (colour ?? guess);
    if (button) yield* player.tap(button);
  }
  yield* player.watchUntil(() => !isTurn());
}

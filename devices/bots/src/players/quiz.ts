import type { Player, Routine } from '../player';

/** It cannot see the stage, so it guesses among the buttons that would answer. */
export function* playQuiz(player: Player): Routine {
  const choices = (): string[] => Object.keys(player.panel.echoes);
  for (;;) {
    yield* player.watchUntil(() => choices().length > 0);
    if (choices().length === 0) continue;
    yield* player.pause(700, 4000);
    const guess = player.anyOf(choices());
    if (guess) yield* player.tap(guess);
    yield* player.watchUntil(() => choices().length === 0);
  }
}

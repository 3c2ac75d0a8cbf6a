import type { Player, Routine } from '../player';
import { memorise, repeat } from './memory';
import { ScoreWatch } from './score-watch';

/** It needs no display: its turn has come when its buttons answer to a press. */
export function* playSurvivor(player: Player): Routine {
  const { panel } = player;
  const isTurn = (): boolean => Object.keys(panel.echoes).length > 0;
  const score = new ScoreWatch(player);

  for (;;) {
    const seen = yield* memorise(player, () => (score.look(), !isTurn() && !score.isInvited));
    if (isTurn()) {
      yield* repeat(player, seen, isTurn);
    } else {
      yield* player.pause(500, 2000);
      yield* player.tap(panel.parts.buttons?.[0] ?? '');
      yield* player.watchUntil(() => !score.isInvited);
    }
  }
}

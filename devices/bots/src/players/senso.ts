import type { Player, Routine } from '../player';
import { memorise, repeat } from './memory';

const WRONG_HERTZ = 131;

export function* playSenso(player: Player): Routine {
  const { panel } = player;
  const isWaiting = (): boolean => panel.lit.length === 4;
  const isTurn = (): boolean => Object.keys(panel.echoes).length > 0;
  const isWrong = (): boolean => panel.hertz === WRONG_HERTZ;
  let isInMatch = false;

  for (;;) {
    if (isWrong()) {
      // The box has no display, so the score stays unknown.
      if (isInMatch) player.traits.saw();
      isInMatch = false;
      yield* player.watch();
    } else if (isWaiting()) {
      yield* player.pause(500, 2000);
      yield* player.tap('red');
      yield* player.watchUntil(() => !isWaiting());
    } else {
      const seen = yield* memorise(player, () => !isTurn() && !isWaiting() && !isWrong());
      isInMatch ||= isTurn();
      if (isTurn()) yield* repeat(player, seen, isTurn);
      // The flash of one's own last press is no part of the next show.
      yield* player.watchUntil(() => panel.lit.length !== 1 || isWrong(), 300);
    }
  }
}

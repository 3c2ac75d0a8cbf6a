import type { Player, Routine } from '../player';
import { showsCentred } from '../reading';
import { ScoreWatch } from './score-watch';

export function* playReflex(player: Player): Routine {
  const { panel } = player;
  const { buttons: [button = ''] = [], leds = [], oled } = panel.parts;
  // The screen that asks for a press to begin has every LED lit too.
  const isSignal = (): boolean =>
    (leds.length > 0 && panel.lit.length === leds.length) ||
    panel.lcd[0] === 'GO!' ||
    (!!oled && showsCentred(panel.oled, 'GO!', 16, 2));
  const score = new ScoreWatch(player);

  for (;;) {
    score.look();
    if (isSignal()) {
      const slowestMs = 260 + Math.round(400 * (1 - player.traits.skill));
      yield* player.pause(170, slowestMs);
      yield* player.tap(button);
      yield* player.watchUntil(() => !isSignal());
    } else {
      if (player.slips(0.03)) yield* player.tap(button);
      yield* player.watch();
    }
  }
}

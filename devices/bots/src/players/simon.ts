import type { Player, Routine } from '../player';
import { memorise, repeat } from './memory';

const LAST_LEVEL = 10;

export function* playSimon(player: Player): Routine {
  const { panel } = player;
  const says = (text: string): boolean => panel.lcd[1] === text;
  let seen: string[] = [];
  let isInMatch = false;

  for (;;) {
    const level = Number(/^Level (\d+)$/.exec(panel.lcd[0] ?? '')?.[1]);
    if (!level) {
      yield* player.pause(500, 2000);
      yield* player.tap('blue');
      yield* player.watchUntil(() => says('Watch'));
    } else if (says('Watch')) {
      seen = yield* memorise(player, () => says('Watch'));
    } else if (says('Your turn')) {
      isInMatch = true;
      yield* repeat(player, seen.splice(0), () => says('Your turn'));
    } else {
      if (isInMatch && (says('Wrong') || (says('Well done') && level === LAST_LEVEL))) {
        player.traits.saw(says('Wrong') ? level - 1 : level);
        isInMatch = false;
      }
      yield* player.watch();
    }
  }
}

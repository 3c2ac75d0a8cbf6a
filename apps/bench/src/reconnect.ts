import { until } from '@arcade/testing';
import { arcade } from './contenders';
import type { Load } from './driver/load';
import type { Dial } from './driver/wire';
import { type Figures, underLoad } from './measure';

/** Seconds from the instant that every box dials until the last has its picture, plays again, and has moved its paddle. */
async function timeReturn(load: Load, dial: Dial): Promise<Figures> {
  const marks = load.players.map((player) => {
    const { frames, resumptions, answers } = player;
    return { player, frames, resumptions, answers };
  });
  const startedAt = performance.now();
  const whenAll = async (isBack: (mark: (typeof marks)[number]) => boolean): Promise<number> => {
    await until(() => marks.every(isBack));
    return (performance.now() - startedAt) / 1000;
  };
  const connecting = load.connect(dial, { atOnce: true });
  const picture = await whenAll(({ player, frames }) => player.frames > frames);
  const playing = await whenAll(({ player, resumptions }) => player.resumptions > resumptions);
  const moved = await whenAll(({ player, answers }) => player.answers > answers);
  await connecting;
  return { 'all have a picture, s': picture, 'all play again, s': playing, 'all have moved a paddle, s': moved };
}

/** A whole fleet loses its network and comes back at once; then its server is killed, and it comes back again. */
export function benchReconnect(boxes: number): Promise<Record<string, Figures>> {
  return underLoad(arcade, boxes, async (stand, load) => {
    load.disconnect();
    const afterDrop = await timeReturn(load, stand.dial);
    await stand.restart();
    return { 'after a network drop': afterDrop, 'after kill -9': await timeReturn(load, stand.dial) };
  });
}

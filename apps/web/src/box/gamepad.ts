import { useEffect, useEffectEvent } from 'react';
import { PAD } from './bindings';

const STICK_THRESHOLD = 0.5;

/** The buttons that are down on any gamepad. The left stick counts as the direction pad. */
function padsDown(): Set<number> {
  const down = new Set<number>();
  for (const pad of navigator.getGamepads()) {
    const [x = 0, y = 0] = pad?.axes ?? [];
    pad?.buttons.forEach(({ pressed }, index) => pressed && down.add(index));
    if (Math.abs(x) > STICK_THRESHOLD) down.add(x < 0 ? PAD.left : PAD.right);
    if (Math.abs(y) > STICK_THRESHOLD) down.add(y < 0 ? PAD.up : PAD.down);
  }
  return down;
}

/** Reports gamepad buttons as they go down and come up. Browsers have no event for that, so it polls while one is in. */
export function useGamepad(onButton: (pad: number, down: boolean) => void): void {
  const report = useEffectEvent(onButton);

  useEffect(() => {
    // Some browsers keep gamepads from pages that are not served over HTTPS.
    if (!('getGamepads' in navigator)) return;
    let before = new Set<number>();
    let frame = 0;
    const poll = (): void => {
      cancelAnimationFrame(frame);
      const now = padsDown();
      for (const pad of before) if (!now.has(pad)) report(pad, false);
      for (const pad of now) if (!before.has(pad)) report(pad, true);
      before = now;
      if (navigator.getGamepads().some(Boolean)) frame = requestAnimationFrame(poll);
    };
    addEventListener('gamepadconnected', poll);
    poll();
    return () => {
      removeEventListener('gamepadconnected', poll);
      cancelAnimationFrame(frame);
    };
  }, []);
}

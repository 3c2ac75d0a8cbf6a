import { momentOf, type Show } from '@arcade/protocol';
import { useEffect, useEffectEvent, useState } from 'react';
import { useBuzzer } from '../box/buzzer';

/** News of a show that is no later than this still plays it whole. */
const FORGIVEN_LATENESS_MS = 600;

/**
 * What a show gives at this moment. Nothing in a rest, or once it is over.
 * @param now Gives the present on the clock of the show's `since`.
 */
export function useShow<Value>(show: Show<Value> | undefined, now: () => number): Value | undefined {
  const [value, setValue] = useState<Value>();
  const begin = useEffectEvent((): Show<Value> | undefined => {
    const lateMs = show ? now() - show.since : 0;
    return (
      show && { ...show, since: performance.now() - (lateMs > FORGIVEN_LATENESS_MS ? lateMs : Math.min(lateMs, 0)) }
    );
  });
  // Each piece of news brings the same show as a new object.
  const identity = JSON.stringify(show);

  useEffect(() => {
    const playing = begin();
    let timer: number | undefined;
    const look = (): void => {
      const moment = playing && momentOf(playing, performance.now());
      setValue(moment?.value);
      if (moment) timer = window.setTimeout(look, Math.ceil(moment.until - performance.now()));
    };
    timer = window.setTimeout(look);
    return () => clearTimeout(timer);
  }, [identity]);
  return value;
}

export function useSound(sound: Show | undefined, now: () => number = () => sound?.since ?? 0): void {
  useBuzzer(useShow(sound, now) ?? 0);
}

import type { Game } from '@arcade/engine';
import { type RefObject, useEffect, useState } from 'react';
import { Shared, useShared } from '../shell/shared';
import { useIsHidden } from '../shell/use-is-hidden';
import { isAskingToLeave } from './match-in-play';

/** The keys are with a text field, and cannot steer. */
export const isTypingName = new Shared<boolean>();

/** Whether the box's screen has been scrolled away. */
function useIsOutOfView(stage: RefObject<HTMLElement | null>): boolean {
  const [isOutOfView, setOutOfView] = useState(false);
  useEffect(() => {
    const screen = stage.current?.querySelector('canvas');
    const observer = new IntersectionObserver(
      (entries) => entries.forEach(({ intersectionRatio }) => setOutOfView(intersectionRatio < 0.5)),
      { threshold: 0.5 },
    );
    if (screen) observer.observe(screen);
    return () => observer.disconnect();
  }, [stage]);
  return isOutOfView;
}

/** Whether the match must stand still, because its player cannot follow it. */
export function usePause(game: Game, isAlone: boolean, stage: RefObject<HTMLElement | null>): boolean {
  const isHidden = useIsHidden();
  const isOutOfView = useIsOutOfView(stage);
  const isTyping = useShared(isTypingName) === true;
  if (useShared(isAskingToLeave)) return true;
  if (game.realTime) return isHidden || isOutOfView || isTyping;
  // A show of lights must not be missed. But a board waits by itself, and a pause for two ends in a forfeit.
  return isHidden && isAlone && !game.survivesReboot;
}

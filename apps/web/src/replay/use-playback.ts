import { useEffect, useEffectEvent, useState } from 'react';
import type { Picture } from '../box/picture';
import type { Projector } from './projector';

/** A hidden tab draws nothing; on its return the replay goes on from where it was. */
const LONGEST_FRAME_MS = 250;

export interface Playback {
  at: number;
  picture: Picture;
  isPlaying: boolean;
  speed: number;
  seek: (to: number) => void;
  /** Pauses, plays on, or from the end plays again. */
  toggle: () => void;
  setSpeed: (speed: number) => void;
}

/** Plays a match in step with the screen, starting at once. */
export function usePlayback(projector: Projector, from = 0): Playback {
  const [moment, setMoment] = useState(() => ({ at: from, picture: projector.pictureAt(from) }));
  const [isPaused, setPaused] = useState(false);
  const [speed, setSpeed] = useState(1);
  const isOver = moment.at >= projector.lengthMs;
  const isPlaying = !isPaused && !isOver;

  const seek = (to: number): void => {
    const at = Math.min(Math.max(to, 0), projector.lengthMs);
    setMoment({ at, picture: projector.pictureAt(at) });
  };
  const advance = useEffectEvent((ms: number) => seek(moment.at + ms * speed));

  useEffect(() => {
    if (!isPlaying) return;
    let before: number | undefined;
    let frame = requestAnimationFrame(function draw(now) {
      advance(Math.min(now - (before ?? now), LONGEST_FRAME_MS));
      before = now;
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying]);

  const toggle = (): void => {
    if (isOver) seek(0);
    setPaused(isPlaying);
  };
  return { ...moment, isPlaying, speed, seek, toggle, setSpeed };
}

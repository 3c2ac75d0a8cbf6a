import type { ReactNode } from 'react';
import { useShared } from '../shell/shared';
import { useTexts } from '../shell/texts';
import { muted } from './buzzer';

export function SoundSwitch(): ReactNode {
  const t = useTexts();
  const isMuted = useShared(muted);
  return (
    <button className="button small" onClick={() => muted.set(!isMuted)}>
      <svg className="icon" aria-hidden viewBox="0 0 16 16">
        <path d="M2 6h2.5L8 3v10l-3.5-3H2z" fill="currentColor" />
        <path d={isMuted ? 'M11 6l4 4m0-4l-4 4' : 'M10.5 6a3 3 0 010 4m2-6a6 6 0 010 8'} />
      </svg>
      {t(isMuted ? 'sound.off' : 'sound.on')}
    </button>
  );
}

import { type ReactNode, useSyncExternalStore } from 'react';
import { useTexts } from './texts';

function onFullScreen(listener: () => void): () => void {
  document.addEventListener('fullscreenchange', listener);
  return () => document.removeEventListener('fullscreenchange', listener);
}

/** It is there only while it would do something. */
export function FullScreenButton(): ReactNode {
  const t = useTexts();
  const isOffered = useSyncExternalStore(onFullScreen, () => document.fullscreenEnabled && !document.fullscreenElement);
  if (!isOffered) return null;
  return (
    <button
      className="button small"
      onClick={() => void document.documentElement.requestFullscreen().catch(() => undefined)}
    >
      {t('full-screen')}
    </button>
  );
}

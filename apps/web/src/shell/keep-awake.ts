/** Keeps the screen on while the page is in view. Returns how to stop. */
export function keepAwake(): () => void {
  const hold = 'wakeLock' in navigator ? takeWakeLock : playVideo;
  let release: (() => void) | undefined;
  // A browser takes either back whenever the tab is hidden, and some grant it only after a touch.
  const ask = (): void => {
    release?.();
    release = document.hidden ? undefined : hold();
  };
  ask();
  document.addEventListener('visibilitychange', ask);
  document.addEventListener('pointerup', ask, { once: true });
  return () => {
    document.removeEventListener('visibilitychange', ask);
    document.removeEventListener('pointerup', ask);
    release?.();
  };
}

/** Browsers offer this only over HTTPS or on localhost. */
function takeWakeLock(): () => void {
  const lock = navigator.wakeLock.request().catch(() => undefined);
  return () => void lock.then((held) => held?.release());
}

/** Elsewhere, Chromium keeps the screen on for a live video that is in view, however small. */
function playVideo(): () => void {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    className: 'keep-awake',
  });
  const brush = canvas.getContext('2d');
  video.srcObject = canvas.captureStream();
  brush?.fillRect(0, 0, 2, 2);
  video.setAttribute('aria-hidden', 'true');
  document.body.append(video);
  video.play().catch(() => undefined);
  return () => video.remove();
}

import type { Running } from '@arcade/service/run';

const STOP_WITHIN_MS = 15_000;

/** Stops cleanly on Ctrl-C or a polite kill. */
export function stopOnSignal(running: Running): void {
  let stopping = false;
  const stop = (): void => {
    // A terminal signals npm and us, and npm passes its signal on, so one Ctrl-C may arrive twice.
    if (stopping) return;
    stopping = true;
    const fail = (err: unknown): never => {
      running.log.error({ err }, 'Could not stop cleanly');
      process.exit(1);
    };
    setTimeout(() => fail(new Error(`still busy after ${STOP_WITHIN_MS / 1000} s`)), STOP_WITHIN_MS);
    running.stop().then(() => process.exit(0), fail);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  process.on('unhandledRejection', (err) => running.log.error({ err }, 'Something failed in the background'));
}

import type { Down, Parts } from '@arcade/protocol';
import { type BoxStatus, VirtualBox } from '@arcade/virtual';
import { useEffect, useEffectEvent, useState } from 'react';
import { socketUrl } from '../shell/live';
import type { GuestBox } from './guest';
import { rememberScoresOf } from './own-scores';

/** `elsewhere`: another tab has taken this box over. */
export type Connection = BoxStatus | 'elsewhere';

/** `forfeitAt` is by `performance.now()`. */
export type MatchStatus = Omit<Down['status'], 'forfeitInMs'> & { forfeitAt?: number };

export interface RunningBox {
  box?: VirtualBox;
  connection: Connection;
  /** Only while the box is online. */
  status?: MatchStatus;
  reconnect: () => void;
}

function statusIn(payload: Uint8Array | undefined): MatchStatus {
  const { forfeitInMs, ...status } = JSON.parse(new TextDecoder().decode(payload)) as Down['status'];
  return { ...status, forfeitAt: forfeitInMs === undefined ? undefined : performance.now() + forfeitInMs };
}

/**
 * Runs a guest's box for as long as the page shows it. To pause is to switch it off: its match waits for it.
 * A box that was refused or taken over stays off until `reconnect`, so that it neither hammers nor fights.
 */
export function useBox(guest: GuestBox | undefined, parts: Parts, isPaused: boolean): RunningBox {
  const { id, token, boot } = guest ?? {};
  const [attempt, setAttempt] = useState(0);
  const [running, setRunning] = useState<Omit<RunningBox, 'reconnect'>>();
  // New parts always come with a new boot.
  const latestParts = useEffectEvent(() => parts);
  // As it is heard: a page that has stalled draws only the last of several.
  const noteMatch = useEffectEvent(({ match }: MatchStatus) => guest && match !== 'none' && rememberScoresOf(guest));

  useEffect(() => {
    if (!id || !token || !boot || isPaused) return;
    const parts = latestParts();
    const box = new VirtualBox({ url: socketUrl('/mqtt'), id, token, boot, parts, firmware: 'browser', status: true });
    let shown: Connection | undefined;
    const show = (connection: Connection): void => {
      if (connection === shown) return;
      shown = connection;
      setRunning({ box, connection });
      if (connection === 'refused' || connection === 'elsewhere') switchOff();
    };
    const unwatch = box.onChange((kind, payload) => {
      show(box.status);
      if (kind !== 'status') return;
      const status = statusIn(payload);
      noteMatch(status);
      setRunning({ box, connection: box.status, status });
    });
    const tabs = new BroadcastChannel(`arcade.${id}`);
    tabs.onmessage = () => show('elsewhere');
    tabs.postMessage('mine');

    function switchOff(): void {
      unwatch();
      tabs.close();
      void box.close();
    }
    return () => {
      switchOff();
      // Its last picture stays up.
      setRunning((last) => last && { box: last.box, connection: 'connecting' });
    };
  }, [id, token, boot, isPaused, attempt]);

  const current = running && running.box?.boot === boot ? running : undefined;
  return { connection: 'connecting', ...current, reconnect: () => setAttempt(attempt + 1) };
}

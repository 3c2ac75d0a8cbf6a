import type { Parts } from '@arcade/protocol';
import { type BoxStatus, VirtualBox } from '@arcade/virtual';
import { useEffect, useEffectEvent, useState } from 'react';
import { socketUrl } from '../shell/live';
import type { GuestBox } from './guest';

/** `elsewhere`: another tab has taken this box over. */
export type Connection = BoxStatus | 'elsewhere';

/**
 * Runs a guest's box for as long as the page shows it.
 * A box that was refused or taken over stays off until `reconnect`, so that it neither hammers nor fights.
 */
export function useBox(
  guest: GuestBox | undefined,
  parts: Parts,
): { box?: VirtualBox; status: Connection; reconnect: () => void } {
  const { id, token, boot } = guest ?? {};
  const [attempt, setAttempt] = useState(0);
  const [running, setRunning] = useState<{ box: VirtualBox; boot: string; status: Connection }>();
  // New parts always come with a new boot.
  const latestParts = useEffectEvent(() => parts);

  useEffect(() => {
    if (!id || !token || !boot) return;
    const parts = latestParts();
    const box = new VirtualBox({ url: socketUrl('/mqtt'), id, token, boot, parts, firmware: 'browser' });
    let shown: Connection | undefined;
    const show = (status: Connection): void => {
      if (status === shown) return;
      shown = status;
      setRunning({ box, boot, status });
      if (status === 'refused' || status === 'elsewhere') switchOff();
    };
    const unwatch = box.onChange(() => show(box.status));
    const tabs = new BroadcastChannel(`arcade.${id}`);
    tabs.onmessage = () => show('elsewhere');
    tabs.postMessage('mine');

    function switchOff(): void {
      unwatch();
      tabs.close();
      void box.close();
    }
    return switchOff;
  }, [id, token, boot, attempt]);

  const current = running?.boot === boot ? running : undefined;
  return { box: current?.box, status: current?.status ?? 'connecting', reconnect: () => setAttempt(attempt + 1) };
}

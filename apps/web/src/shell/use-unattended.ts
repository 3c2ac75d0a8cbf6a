// What a person would do for a screen that has none: keep it awake, and get it going again.
import { useIsFetching } from '@tanstack/react-query';
import { useEffect } from 'react';
import { keepAwake } from './keep-awake';
import { isUpgrade, reloadFor, servedAssets } from './served-page';

/** A gateway can be replaced while this TV's feed stays with another. */
const CHECK_VERSION_EVERY_MS = 60_000;
/** A proxy that keeps an old page, or servers of two versions, must not keep a TV reloading. */
const RETRY_UPGRADE_AFTER_MS = 60 * 60_000;
const LONGEST_FETCH_MS = 20_000;

export function useUnattended(isLive: boolean): void {
  const isFetching = useIsFetching() > 0;
  useEffect(keepAwake, []);
  useEffect(() => (isLive ? followUpgrades() : undefined), [isLive]);
  useEffect(() => (isFetching ? dropStalledRequests() : undefined), [isFetching]);
}

function followUpgrades(): () => void {
  const check = async (): Promise<void> => {
    const assets = await servedAssets();
    if (isUpgrade(assets)) await reloadFor(assets, RETRY_UPGRADE_AFTER_MS);
  };
  void check();
  const timer = setInterval(() => void check(), CHECK_VERSION_EVERY_MS);
  return () => clearInterval(timer);
}

/** A request on a connection that has died waits for many minutes. Stopped, it fails, and is made again on another. */
function dropStalledRequests(): () => void {
  const timer = setInterval(() => window.stop(), LONGEST_FETCH_MS);
  return () => clearInterval(timer);
}

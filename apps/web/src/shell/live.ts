import { LIVE_REFUSED, type LiveGreeting } from '@arcade/protocol/live';
import { useEffect, useEffectEvent, useState } from 'react';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/** `connecting` covers coming back after a drop. `refused` is final. */
export type LiveStatus = 'connecting' | 'live' | 'refused';

export const socketUrl = (path: string): string => `${location.origin.replace(/^http/, 'ws')}${path}`;

/**
 * Follows a live feed, and reconnects by itself. A null path follows nothing.
 * `ready` comes after every connection: that is the moment to reload whatever may have been missed.
 */
export function useLive<Feed extends { type: string }>(
  path: string | null,
  onMessage: (message: Feed) => void,
  token?: string,
): LiveStatus {
  const [status, setStatus] = useState<LiveStatus>('connecting');
  const deliver = useEffectEvent(onMessage);

  useEffect(() => {
    if (path === null) return;
    let socket: WebSocket;
    let retry: number | undefined;
    let retryMs = FIRST_RETRY_MS;

    const connect = (): void => {
      socket = new WebSocket(socketUrl(path));
      socket.onopen = () => socket.send(JSON.stringify({ token } satisfies LiveGreeting));
      socket.onmessage = ({ data }: MessageEvent<string>) => {
        const message = JSON.parse(data) as Feed;
        if (message.type === 'ready') {
          retryMs = FIRST_RETRY_MS;
          setStatus('live');
        }
        deliver(message);
      };
      socket.onclose = ({ code }) => {
        if (code === LIVE_REFUSED) return setStatus('refused');
        setStatus('connecting');
        retry = window.setTimeout(connect, retryMs * (0.5 + Math.random() / 2));
        retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
      };
    };
    connect();
    return () => {
      clearTimeout(retry);
      socket.onmessage = socket.onclose = null;
      socket.close();
      setStatus('connecting');
    };
  }, [path, token]);

  return status;
}

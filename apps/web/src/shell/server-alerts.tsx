import { type Alert, SERVER_ID } from '@arcade/protocol/http/alerts';
import { type ReactNode, useEffect } from 'react';
import { operatorApi } from './operator';
import { useApi } from './use-api';

const REFRESH_MS = 3000;

/** The open alerts about the server itself. They are asked for, since a live feed may be among what is broken. */
export function useServerAlerts(): Alert[] {
  const { data: alerts = [], reload } = useApi<Alert[]>(`/api/alerts?box=${SERVER_ID}&open=true`, operatorApi);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [reload]);
  return alerts;
}

/** Tells the operator that scores cannot be saved, or soon will not be. */
export function ServerAlerts(): ReactNode {
  return useServerAlerts().map(({ id, kind, message }) => (
    <p key={id} className={`notice ${kind === 'disk-low' ? 'warn' : 'bad'}`} role="alert">
      {message}
    </p>
  ));
}

import { type Alert, SERVER_ID } from '@arcade/protocol/http/alerts';
import { type ReactNode, useEffect } from 'react';
import { operatorApi } from './operator';
import { useApi } from './use-api';

const REFRESH_MS = 3000;

/** Tells the operator that scores cannot be saved, or soon will not be. */
export function ServerAlerts(): ReactNode {
  const { data: alerts = [], reload } = useApi<Alert[]>(`/api/alerts?box=${SERVER_ID}&open=true`, operatorApi);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [reload]);

  return alerts.map(({ id, kind, message }) => (
    <p key={id} className={`notice ${kind === 'disk-low' ? 'warn' : 'bad'}`} role="alert">
      {message}
    </p>
  ));
}

import { useCallback, useEffect, useRef, useState } from 'react';
import { api, ApiError, messageOf } from './api';

const RETRY_MS = 3000;

export interface Resource<Data> {
  /** The latest answer for this path. It stays while a reload is under way, or fails. */
  data: Data | undefined;
  error: ApiError | undefined;
  /** Asks again. However often it is called, one request is in flight and one more waits. */
  reload: () => void;
}

/** Gets a path, and keeps trying while the server is away or busy. A null path gets nothing. */
export function useApi<Data>(path: string | null, client: (path: string) => Promise<Data> = api): Resource<Data> {
  const [result, setResult] = useState<{ path: string; data?: Data; error?: ApiError }>();
  const load = useRef<() => void>(undefined);

  useEffect(() => {
    if (path === null) return;
    let phase: 'idle' | 'loading' | 'stale' | 'over' = 'idle';
    let retry: number | undefined;

    const settle = (data?: Data, error?: ApiError): void => {
      if (phase === 'over') return;
      setResult((last) => ({ path, error, data: error && last?.path === path ? last.data : data }));
      const again = phase === 'stale';
      phase = 'idle';
      if (again) ask();
      else if (error && isPassing(error)) retry = window.setTimeout(ask, RETRY_MS);
    };
    const ask = (): void => {
      if (phase === 'loading') phase = 'stale';
      if (phase !== 'idle') return;
      phase = 'loading';
      clearTimeout(retry);
      client(path).then(settle, (error: unknown) =>
        settle(undefined, error instanceof ApiError ? error : new ApiError(messageOf(error), 0)),
      );
    };
    load.current = ask;
    ask();
    return () => {
      phase = 'over';
      clearTimeout(retry);
    };
  }, [path, client]);

  const reload = useCallback(() => load.current?.(), []);
  const current = result?.path === path ? result : undefined;
  return { data: current?.data, error: current?.error, reload };
}

/** Whether the same call may well work a little later. */
export const isPassing = ({ status }: ApiError): boolean => status === 0 || status === 429 || status >= 500;

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => void;
  busy: boolean;
  error: string | undefined;
}

/** Runs what a button or a form does, and keeps its progress and its failure for the page to show. */
export function useAction<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>): Action<Args> {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = (...args: Args): void => {
    setState({ busy: true });
    work(...args).then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    );
  };
  return { run, busy: state.busy, error: state.error };
}

import { useSyncExternalStore } from 'react';

/** A value that outlives the page where the browser allows storage, and lasts as long as the page where it does not. */
export class Stored<Value> {
  private value: Value | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly key: string,
    private readonly area: 'localStorage' | 'sessionStorage' = 'localStorage',
  ) {
    try {
      this.value = (JSON.parse(window[area].getItem(key) ?? 'null') as Value | null) ?? undefined;
    } catch {
      // Storage is forbidden, or holds something else.
    }
  }

  readonly get = (): Value | undefined => this.value;

  set(value: Value | undefined): void {
    this.value = value;
    try {
      if (value === undefined) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, JSON.stringify(value));
    } catch {
      // Storage is forbidden or full.
    }
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useStored<Value>(stored: Stored<Value>): Value | undefined {
  return useSyncExternalStore(stored.subscribe, stored.get);
}

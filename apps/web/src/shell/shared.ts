import { useSyncExternalStore } from 'react';

/** A value that any part of the page may set, and any may follow. */
export class Shared<Value> {
  private value: Value | undefined;
  private readonly listeners = new Set<() => void>();

  readonly get = (): Value | undefined => this.value;

  set(value: Value | undefined): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useShared<Value>(shared: Shared<Value>): Value | undefined {
  return useSyncExternalStore(shared.subscribe, shared.get);
}

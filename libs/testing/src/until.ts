import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 20;

/** Waits until `look` gives something truthy, and returns it. The limit only fails a test that would hang. */
export async function until<Value>(
  look: () => Value | Promise<Value>,
  limitMs = 30_000,
): Promise<NonNullable<Exclude<Value, false>>> {
  return eventually(async () => {
    const value = await look();
    if (!value) throw new Error(`Still waiting after ${limitMs} ms for ${look.toString()}`);
    return value as NonNullable<Exclude<Value, false>>;
  }, limitMs);
}

/** Waits until `check` stops throwing, and otherwise fails with its last error. */
export async function eventually<Value>(check: () => Value | Promise<Value>, limitMs = 30_000): Promise<Value> {
  const deadline = performance.now() + limitMs;
  for (let pause = POLL_MS; ; pause = Math.min(pause + 2, 5 * POLL_MS)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(pause);
    }
  }
}

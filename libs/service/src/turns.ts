import { setImmediate as nextTurn } from 'node:timers/promises';

/** At a few microseconds each, this many keep a press waiting for well under a millisecond. */
const ITEMS_PER_TURN = 100;

/** Goes through a whole fleet's worth of something in slices, and lets play go on between them. */
export async function inTurns<Item>(items: readonly Item[], work: (slice: Item[]) => void): Promise<void> {
  for (let first = 0; first < items.length; first += ITEMS_PER_TURN) {
    if (first > 0) await nextTurn();
    work(items.slice(first, first + ITEMS_PER_TURN));
  }
}

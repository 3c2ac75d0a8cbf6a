// Whom this phone has signed up, or follows, in each contest.
import { useShared } from '../shell/shared';
import { Stored } from '../shell/stored';

export interface Entry {
  contest: string;
  entrant: number;
  player: string;
  /** Only the phone that signed them up has it. */
  token?: string;
  /** The phone has been taken to the knockout once, and may now come back to look at the standings. */
  hasGoneOn?: boolean;
}

const MOST_KEPT = 50;

const kept = new Stored<Entry[]>('arcade.contest-entries');

const isSame = (a: Entry, b: Entry): boolean => a.contest === b.contest && a.entrant === b.entrant;

const allBut = (entry: Entry): Entry[] => (kept.get() ?? []).filter((other) => !isSame(other, entry));

export const useEntries = (id: string): Entry[] => (useShared(kept) ?? []).filter(({ contest }) => contest === id);

export const keepEntry = (entry: Entry): void => kept.set([...allBut(entry), entry].slice(-MOST_KEPT));

export const forgetEntry = (entry: Entry): void => kept.set(allBut(entry));

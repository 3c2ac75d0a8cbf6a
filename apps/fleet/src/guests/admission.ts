// Whether a visitor gets a box, and which guest makes way for it.
import { problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';

export interface GuestLimits {
  maxGuests: number;
  guestsPerAddress: number;
}

export interface Occupant {
  id: string;
  /** None for a guest that the operator made, or that is from before the last start. */
  address: string | undefined;
  /** Only one that is `active` never makes way. One that is `idle` is connected, but has not played for long. */
  state: 'active' | 'idle' | 'gone';
  /** When it was last played or changed. */
  usedAt: number;
}

/**
 * The guest that must go for a newcomer from this address, if any. It refuses where none can.
 * An address may pass its share while half of the boxes are to be had, since a whole school may be behind it.
 */
export function whoMakesWay(guests: Occupant[], address: string | undefined, limits: GuestLimits): string | undefined {
  const { maxGuests, guestsPerAddress } = limits;
  const isOwn = (guest: Occupant): boolean => address !== undefined && guest.address === address;
  const own = guests.filter(isOwn);
  // Its own count even when idle, or it could gather any number and wake them all.
  const taken = guests.filter((guest) => guest.state === 'active' || isOwn(guest));

  if (own.length >= guestsPerAddress && taken.length >= maxGuests / 2)
    return leastMissed(own, `Your network is using ${own.length} boxes for visitors, and the rest are for others.`);
  if (guests.length >= maxGuests) return leastMissed(guests, `All ${maxGuests} boxes for visitors are in use.`);
  return undefined;
}

function leastMissed(guests: Occupant[], refusal: string): string {
  for (const state of ['gone', 'idle']) {
    const spare = guests.filter((guest) => guest.state === state);
    if (spare.length > 0) return spare.reduce((oldest, guest) => (guest.usedAt < oldest.usedAt ? guest : oldest)).id;
  }
  throw new Refusal(429, `${refusal} Try again in a few minutes.`, problem('guests.full'));
}

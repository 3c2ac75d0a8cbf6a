import type { Guest } from '@arcade/protocol/http/boxes';
import { useCallback, useEffect } from 'react';
import { api, ApiError } from '../shell/api';
import { Stored } from '../shell/stored';
import { type Resource, useApi } from '../shell/use-api';

/** How often the page asks after its box, to hear of an opponent or of the host's next game. */
const LOOK_EVERY_MS = 4000;
/** A page that is left alone for this long takes no new box unasked, or idle pages would take each other's for ever. */
const UNATTENDED_MS = 60_000;
const PUT_AWAY = 'Nobody had played here for a while, so this box was freed for other visitors.';

let attendedAt = performance.now();
for (const sign of ['pointerdown', 'keydown', 'visibilitychange'])
  addEventListener(sign, () => (attendedAt = performance.now()), { capture: true });

/** A box of one's own, or the second seat of another's. */
export type Wish = { game: string; options: Record<string, unknown> } | { invite: string };

interface Kept {
  id: string;
  token: string;
  invite?: string;
  /** It outlives a reload, so that the match goes on; a change of `setup` makes a new one. */
  boot: string;
  setup: string;
}
export type GuestBox = Guest & Kept;

/** Each tab has a box of its own. A seat is the browser's, so that opening the link again leads back to it. */
const ownBox = new Stored<Kept>('arcade.box', 'sessionStorage');
const seat = new Stored<Kept>('arcade.seat');

/** Makes the next look ask for the seat afresh. */
export const forgetSeat = (): void => seat.set(undefined);

const setupOf = ({ game, options }: { game: unknown; options: unknown }): string => JSON.stringify([game, options]);

async function recall({ id, token }: Kept, wish: Wish, isNewWish: boolean): Promise<Guest | undefined> {
  try {
    return await api(`/api/guests/${id}`, isNewWish ? { method: 'PATCH', body: wish, token } : { token });
  } catch (error) {
    if (error instanceof ApiError && [401, 403, 404].includes(error.status)) return undefined;
    throw error;
  }
}

/** The kept guest, set to the wish; or a new one if it has expired or has made way for another. */
async function obtain(wish: Wish): Promise<GuestBox> {
  const invite = 'invite' in wish ? wish.invite : undefined;
  const store = invite ? seat : ownBox;
  const before = store.get()?.invite === invite ? store.get() : undefined;
  const known = before && (await recall(before, wish, 'game' in wish && setupOf(wish) !== before.setup));
  if (before && !known) {
    store.set(undefined);
    if (performance.now() - attendedAt > UNATTENDED_MS) throw new ApiError(PUT_AWAY, 410);
  }
  const guest = known ?? (await api<Guest>('/api/guests', { method: 'POST', body: wish }));

  const setup = setupOf('game' in wish ? wish : guest);
  const boot = known && before.setup === setup ? before.boot : Math.random().toString(36).slice(2);
  const kept = { id: guest.id, token: guest.token, invite, boot, setup };
  store.set(kept);
  return { ...guest, ...kept };
}

/** One at a time, so that flicking through the games never makes a second guest. */
let lastCall: Promise<unknown> = Promise.resolve();

/** Keeps the visitor in a guest box for as long as they look at the page. */
export function useGuest(wish: Wish): Resource<GuestBox> {
  const call = useCallback(() => {
    const guest = lastCall.then(() => obtain(wish));
    lastCall = guest.catch(() => undefined);
    return guest;
  }, [wish]);
  const guest = useApi(JSON.stringify(wish), call);
  const { reload, error } = guest;
  // After a failure, `useApi` asks again by itself where that can help.
  const hasFailed = error !== undefined;

  useEffect(() => {
    if (hasFailed) return;
    const look = (): void => void (document.hidden || reload());
    const timer = setInterval(look, LOOK_EVERY_MS);
    document.addEventListener('visibilitychange', look);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', look);
    };
  }, [reload, hasFailed]);

  return guest;
}

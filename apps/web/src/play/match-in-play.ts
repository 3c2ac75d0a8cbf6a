// The one way to leave a match: whatever would end it asks `leaveMatch` first.
import { api, statusOf } from '../shell/api';
import { confirmFirst } from '../shell/confirm';
import { Shared } from '../shell/shared';
import { Stored } from '../shell/stored';
import type { Texts } from '../shell/texts';
import { freeSecondSeat } from './second-seat';

export interface MatchInPlay {
  /** The page on which it goes on. */
  path: string;
  gameName: string;
  guest: { id: string; token: string };
  isForTwo: boolean;
  /** How long it waits for its player. */
  waitsMs: number;
  /** The time of day at which the arcade would give it up, if the page said no more. */
  endsAt: number;
}

/** This tab's match. It is remembered while another page is shown, and through a reload. */
export const matchInPlay = new Stored<MatchInPlay>('arcade.match', 'sessionStorage');

export const isInvited = (match: MatchInPlay | undefined): boolean => match?.path.startsWith('/join/') === true;

/** The match is paused for as long as the player is being asked. */
export const isAskingToLeave = new Shared<boolean>();

/** Asks, and on a yes ends the match. Resolves to whether there is no match in the way any more. */
export async function leaveMatch(t: Texts): Promise<boolean> {
  const match = matchInPlay.get();
  if (!match) return true;
  const { gameName, guest, isForTwo, waitsMs } = match;
  const { id, token } = guest;
  const run = async (): Promise<void> => {
    try {
      // One who was invited gives the seat up too, so that the host does not wait for them.
      await (isInvited(match) ? freeSecondSeat(guest) : api(`/api/guests/${id}/match`, { method: 'DELETE', token }));
    } catch (error) {
      // The match has gone with its box.
      if (statusOf(error as Error) !== 404) throw error;
    }
  };

  isAskingToLeave.set(true);
  const hasLeft = await confirmFirst({
    title: t('leave.title', { game: gameName }),
    consequence: t(isForTwo ? 'leave.for-two' : 'leave.alone', { minutes: waitsMs / 60_000 }),
    label: t('leave.yes'),
    refuseLabel: t('leave.no'),
    run,
    happensAnywayInMs: waitsMs,
  });
  if (hasLeft) matchInPlay.set(undefined);
  isAskingToLeave.set(false);
  return hasLeft;
}

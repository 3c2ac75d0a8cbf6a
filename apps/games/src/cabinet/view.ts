import { type Frame, muted, type Seat } from '@arcade/engine';
import type { Cabinet } from './cabinet';
import { languageOf } from './lineup';
import { alarm, countdown, notice, still, TEXTS } from './notices';
import { attractShow } from './unattended';

/** A frame, and the host's time at which its own clock read 0. */
export interface Showing {
  frame: Frame;
  origin: number;
}

/** What a seat's box should show now. Nothing, for a box that cannot play this game. */
export function viewOf(cabinet: Cabinet, seat: Seat): Showing | undefined {
  const { bout, now, idleness, lineup } = cabinet;
  const { interlude, parts } = cabinet.place(seat);
  if (!parts && !interlude) return undefined;

  const origin = interlude ? undefined : bout?.origin;
  let frame = interlude?.frame ?? (bout && origin !== undefined ? bout.match.view(seat) : standingFrame(cabinet, seat));
  if (lineup.boxes[seat]?.muted && !interlude) frame = muted(frame);
  const isBusy =
    interlude !== undefined || cabinet.isStoring || (bout?.isInPlay && !bout.isAtRest && origin !== undefined);
  if (!isBusy && now >= idleness.sleepAt) frame = { ...frame, oled: undefined };
  return { frame, origin: origin ?? 0 };
}

/** The frame while no match clock is running. */
function standingFrame(cabinet: Cabinet, seat: Seat): Frame {
  const { bout, now, lineup, attractSince, countdownEndsAt } = cabinet;
  const texts = TEXTS[languageOf(lineup)];
  const parts = cabinet.place(seat).parts ?? {};
  if (cabinet.isStoreOverdue) return alarm(texts.unsaved, parts);
  if (now < cabinet.rest.until) return notice(texts[cabinet.rest.notice]);
  if (attractSince !== undefined)
    return attractShow(lineup.game.name, parts.grid ? texts.attractBoard : texts.attract, parts, attractSince);

  const picture = bout?.match.view(seat) ?? {};
  if (countdownEndsAt !== undefined) return countdown(picture, Math.ceil((countdownEndsAt - now) / 1000), texts.ready);
  return { ...still(picture), ...notice(texts.waiting) };
}

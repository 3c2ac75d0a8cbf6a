import { type Frame, muted } from '@arcade/engine';
import { type Texts, textsIn } from '@arcade/engine/texts';
import type { Mode } from './modes';
import { alarm, countdown, notice, still } from './notices';
import type { CabinetSeat } from './seat';
import type { CabinetSetup } from './setup';
import { attractShow } from './unattended';

export interface Showing {
  frame: Frame;
  /** The server's time at which the frame's own clock read 0. */
  origin: number;
  /** The server's time from which the match is not as it was last shown. */
  redoneFrom?: number;
}

interface Situation {
  mode: Mode;
  now: number;
  setup: CabinetSetup;
  /** The match's, if there is one. */
  picture: ((seat: number) => Showing) | undefined;
  isAsleep: boolean;
}

/** What a seat's box should show now. */
export function viewOf(situation: Situation, seat: CabinetSeat): Showing {
  const { mode, setup, picture, isAsleep } = situation;
  const texts = textsIn(setup.language);
  if (seat.prompts.current) return { frame: seat.prompts.current.frame(texts), origin: 0 };
  if (!seat.presence)
    return { frame: notice(texts.lines('notice.partsMissing', { game: setup.rules.name })), origin: 0 };

  const isRunning = mode.is === 'playing' || mode.is === 'settling' || mode.is === 'closing';
  const showing =
    isRunning && picture ? picture(seat.index) : { frame: standingFrame(situation, seat, texts), origin: 0 };
  if (seat.setup.box.muted) showing.frame = muted(showing.frame);
  // Any other box may have real pieces, even if it takes the scene. Its mirror says what it says.
  if (showing.frame.sceneLcd && !seat.isInBrowser) showing.frame = { ...showing.frame, sceneLcd: undefined };
  if (isAsleep && mode.is !== 'storing') showing.frame = { ...showing.frame, oled: undefined };
  return showing;
}

/** The frame while no match clock is running. */
function standingFrame({ mode, now, setup, picture }: Situation, seat: CabinetSeat, texts: Texts): Frame {
  const parts = seat.presence?.parts ?? {};
  const invitation = texts.line(parts.grid ? 'notice.placePiece' : 'notice.pressButton');
  const secondsTo = (at: number): number => Math.ceil((at - now) / 1000);
  const overPicture = (lines: string[]): Frame => ({ ...still(picture?.(seat.index).frame ?? {}), ...notice(lines) });
  switch (mode.is) {
    case 'storing':
      return alarm(texts.lines('notice.unsaved'), parts);
    case 'failed':
      return notice(texts.lines('notice.failed'));
    case 'resting':
      return notice(texts.lines('notice.tooFast'));
    case 'attract':
      return attractShow(setup.rules.name, invitation, parts, mode.since);
    case 'counting-down':
      return countdown(picture?.(seat.index).frame ?? {}, secondsTo(mode.until), texts.line('notice.ready'));
    default:
      if (mode.is === 'waiting' && setup.seating.waitsForPress && !seat.isReady)
        return { ...notice([seat.setup.player ?? setup.rules.name, invitation]), leds: { on: parts.leds } };
      // It is on its way to another seating, and waits for nobody.
      if (seat.setup.isWanted && !picture) return notice(texts.lines('notice.ready'));
      if (mode.is === 'paused' && mode.forfeitAt !== undefined && !seat.isInBrowser)
        return overPicture(texts.lines('notice.opponentAway', { seconds: secondsTo(mode.forfeitAt) }));
      return overPicture(texts.lines('notice.waiting'));
  }
}

import { type Frame, muted } from '@arcade/engine';
import type { Mode } from './modes';
import { alarm, countdown, notice, still, TEXTS, type Texts } from './notices';
import type { CabinetSeat } from './seat';
import { type CabinetSetup, languageOf } from './setup';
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
  const texts = TEXTS[languageOf(setup)];
  if (seat.prompts.current) return { frame: seat.prompts.current.frame(texts), origin: 0 };
  if (!seat.presence) return { frame: notice(['Parts missing', `for ${setup.rules.name}`]), origin: 0 };

  const isRunning = mode.is === 'playing' || mode.is === 'settling' || mode.is === 'closing';
  const showing =
    isRunning && picture ? picture(seat.index) : { frame: standingFrame(situation, seat, texts), origin: 0 };
  if (seat.setup.box.muted) showing.frame = muted(showing.frame);
  if (isAsleep && mode.is !== 'storing') showing.frame = { ...showing.frame, oled: undefined };
  return showing;
}

/** The frame while no match clock is running. */
function standingFrame({ mode, now, setup, picture }: Situation, seat: CabinetSeat, texts: Texts): Frame {
  const parts = seat.presence?.parts ?? {};
  const invitation = parts.grid ? texts.attractBoard : texts.attract;
  switch (mode.is) {
    case 'storing':
      return alarm(texts.unsaved, parts);
    case 'failed':
      return notice(texts.failed);
    case 'resting':
      return notice(texts.tooFast);
    case 'attract':
      return attractShow(setup.rules.name, invitation, parts, mode.since);
    case 'counting-down':
      return countdown(picture?.(seat.index).frame ?? {}, Math.ceil((mode.until - now) / 1000), texts.ready);
    default:
      if (mode.is === 'waiting' && setup.seating.waitsForPress && !seat.isReady)
        return { ...notice([seat.setup.player ?? setup.rules.name, invitation]), leds: { on: parts.leds } };
      // It is on its way to another seating, and waits for nobody.
      if (seat.setup.isWanted && !picture) return notice([texts.ready]);
      return { ...still(picture?.(seat.index).frame ?? {}), ...notice(texts.waiting) };
  }
}

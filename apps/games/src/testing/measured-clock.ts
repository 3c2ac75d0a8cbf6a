import { BoxClock } from '../boxes/box-clock';

export const CREDIT_MS = 300;

/** A clock that has been measured over a link with this round trip. The box's reads the time that its player sees. */
export function measuredClock(roundTripMs: number): BoxClock {
  const clock = new BoxClock(CREDIT_MS);
  // Less the 3 ms by which the server rounds a stamp up.
  for (const sentAt of [-1300, -1150, -1000]) clock.answer(clock.ask(sentAt), sentAt + 3, sentAt + roundTripMs);
  return clock;
}

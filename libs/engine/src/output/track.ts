import { endOf, lengthOf, MAX_SHOW_STEPS, type Show, type Step } from '@arcade/protocol';
import { isSameShow, PlayedShows } from './played-shows';

/** A show that the host is this late for is still sent whole: a player would notice a clipped step, but not the delay. */
const FORGIVEN_LATENESS_MS = 100;

type Format = (on: number, steps: readonly Step[], repeat: number) => string;

/** The steps from a moment to the end of the round that is then playing. */
function restOfRound(show: Show, from: number): Step[] {
  if (from < show.since) return [[0, show.since - from]];
  let skip = (from - show.since) % lengthOf(show.steps);
  return show.steps.flatMap((step): Step[] => {
    const [value, ms, restMs = 0] = step;
    const gone = skip;
    skip -= ms + restMs;
    if (gone <= 0) return [step];
    if (skip >= 0) return [];
    return [gone < ms ? [value, ms - gone, restMs] : [0, ms + restMs - gone]];
  });
}

/** Keeps a box's LEDs, or its buzzer, in step with a show, which may need several messages. */
export class Track {
  /** When the next part of the show must be sent. */
  dueAt = Infinity;
  private show: Show | undefined;
  private readonly played = new PlayedShows();
  private on: number | undefined;
  /** When the box, left alone, will come to rest on `on`. */
  private settlesAt = Infinity;

  constructor(
    private readonly format: Format,
    private readonly maxPayload: number,
  ) {}

  /** The payload to send, if the box is not already doing the right thing. */
  update(given: Show | undefined, on: number, now: number, redoneFrom: number): string | undefined {
    this.played.undoFrom(redoneFrom);
    const earlier = given && this.played.take(given);
    const show = earlier ?? given;
    const isNew = !isSameShow(show, this.show);
    if (!isNew && on === this.on && now < this.dueAt) return undefined;

    const planned = isNew ? (show && !earlier ? show.since : now) : this.dueAt;
    const isForgiven = now - planned <= FORGIVEN_LATENESS_MS || (isNew && planned >= redoneFrom);
    const from = planned <= now && isForgiven ? planned : now;
    const settled = on === this.on && now >= this.settlesAt;
    this.show = show;
    this.on = on;
    this.dueAt = Infinity;
    if (show && from < endOf(show)) return this.nextPart(show, on, from);
    this.settlesAt = now;
    return settled ? undefined : this.format(on, [], 1);
  }

  private nextPart(show: Show, on: number, from: number): string {
    const end = endOf(show);
    let steps = restOfRound(show, from);
    const rounds = (end - from) / lengthOf(steps);
    const beginsRound = from >= show.since && (from - show.since) % lengthOf(show.steps) === 0;
    if (rounds === 1 || beginsRound) {
      const whole = this.format(on, steps, rounds === Infinity ? 0 : rounds);
      this.settlesAt = end;
      if (steps.length <= MAX_SHOW_STEPS && whole.length <= this.maxPayload) return whole;
    }

    steps = steps.slice(0, MAX_SHOW_STEPS);
    while (steps.length > 1 && this.format(0, steps, 1).length > this.maxPayload) steps.pop();
    this.dueAt = from + lengthOf(steps);
    this.settlesAt = Infinity;
    return this.format(0, steps, 1);
  }
}

import { endOf, lengthOf, MAX_SHOW_STEPS, type Show, type Step } from '@arcade/protocol';

/** A show that the host is this late for is still sent whole: a player would notice a clipped step, but not the delay. */
const FORGIVEN_LATENESS_MS = 100;

type Format = (on: number, steps: readonly Step[], repeat: number) => string;

function isSame(a: Show | undefined, b: Show | undefined): boolean {
  if (!a || !b) return a === b;
  if (a.since !== b.since || a.repeat !== b.repeat || a.steps.length !== b.steps.length) return false;
  return a.steps.every((step, index) => step.every((value, field) => value === b.steps[index]?.[field]));
}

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
  private on: number | undefined;
  /** When the box, left alone, will come to rest on `on`. */
  private settlesAt = Infinity;

  constructor(
    private readonly format: Format,
    private readonly maxPayload: number,
  ) {}

  /** The payload to send, if the box is not already doing the right thing. */
  update(show: Show | undefined, on: number, now: number): string | undefined {
    const isNew = !isSame(show, this.show);
    if (!isNew && on === this.on && now < this.dueAt) return undefined;

    const planned = isNew ? (show?.since ?? now) : this.dueAt;
    const from = planned <= now && now - planned <= FORGIVEN_LATENESS_MS ? planned : now;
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

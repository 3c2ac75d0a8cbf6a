import type { BoxActivity, Health, RejectionReason } from '@arcade/protocol';
import type { Bus, Messages } from '@arcade/service';

/** Well within the 64 KiB that a broker for boxes lets a packet have. */
const MAX_MESSAGE_BYTES = 48_000;
/** Others read a message in one go, and may share our event loop. */
const BOXES_PER_MESSAGE = 100;
const BOXES_WORTH_SENDING = 80;

type ListTopic = 'arcade/internal/activity' | 'arcade/internal/roster';

/** Sends a list of boxes in as many messages as it takes. */
export function sendList<Topic extends ListTopic>(
  bus: Bus,
  topic: Topic,
  all: Messages[Topic]['boxes'],
  size = BOXES_PER_MESSAGE,
): void {
  for (let first = 0; first < all.length; first += size) {
    const boxes = all.slice(first, first + size);
    const payload = JSON.stringify({ at: Date.now(), boxes });
    if (boxes.length > 1 && Buffer.byteLength(payload) > MAX_MESSAGE_BYTES)
      sendList(bus, topic, boxes, Math.ceil(boxes.length / 4));
    else bus.publish(topic, payload);
  }
}

/** Gathers what boxes do, so that the other services get a few messages a second and not one for each press. */
export class Activity {
  private boxes = new Map<string, BoxActivity>();

  constructor(private readonly bus: Bus) {}

  pressed(box: string, button: string): void {
    entryOf((this.of(box).presses ??= []), button)[1]++;
  }

  sensed(box: string, name: string, value: number): void {
    if (name === 'grid') this.of(box).grid = value;
    else entryOf((this.of(box).sensors ??= []), name)[1] = value;
  }

  reported(box: string, health: Health): void {
    this.of(box).health = health;
  }

  measured(box: string, link: BoxActivity['link']): void {
    this.of(box).link = link;
  }

  rejected(box: string, reason: RejectionReason, detail: string): void {
    const rejected = (this.of(box).rejected ??= []);
    const known = rejected.find((rejection) => rejection.reason === reason);
    if (known) Object.assign(known, { count: known.count + 1, detail });
    else rejected.push({ reason, count: 1, detail });
  }

  flush(): void {
    const boxes = [...this.boxes.values()];
    this.boxes = new Map();
    sendList(this.bus, 'arcade/internal/activity', boxes);
  }

  private of(box: string): BoxActivity {
    let activity = this.boxes.get(box);
    if (activity) return activity;
    this.boxes.set(box, (activity = { box }));
    if (this.boxes.size === BOXES_WORTH_SENDING) setImmediate(() => this.flush());
    return activity;
  }
}

function entryOf(entries: [string, number][], name: string): [string, number] {
  let entry = entries.find(([known]) => known === name);
  if (!entry) entries.push((entry = [name, 0]));
  return entry;
}

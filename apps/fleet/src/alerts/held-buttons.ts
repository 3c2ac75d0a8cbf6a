/** Longer than from one roster to the next, since a roster leaves out a button that has only just gone down. */
const UNLISTED_MS = 6000;

/** Which of a box's buttons are down, and which are known to be up, on its present connection. */
export class HeldButtons {
  /** For how long each has been down, by the latest roster. */
  private held = new Map<string, number>();
  private listedAt = -Infinity;
  /** A box without a clock tells only of changes, so its button is known only once it has been seen down. */
  private readonly seenDownAt = new Map<string, number>();
  /** A box with a clock lists in its hello the buttons that are down, so all of its buttons are known. */
  private allKnownAt = Infinity;

  listed(held: [button: string, ms: number][], now: number): void {
    if (held.length > 0 || this.held.size > 0) this.held = new Map(held);
    this.listedAt = now;
    for (const [button] of held) this.seenDownAt.set(button, now);
  }

  pressed(button: string, now: number): void {
    if (!this.seenDownAt.has(button)) this.seenDownAt.set(button, now);
  }

  clockSeen(now: number): void {
    this.allKnownAt = Math.min(this.allKnownAt, now);
  }

  isDown(button: string): boolean {
    return this.held.has(button);
  }

  downLongerThan(ms: number): string[] {
    return [...this.held].filter(([, heldMs]) => heldMs > ms).map(([button]) => button);
  }

  isFree(button: string): boolean {
    return this.listedAt - (this.seenDownAt.get(button) ?? this.allKnownAt) >= UNLISTED_MS;
  }
}

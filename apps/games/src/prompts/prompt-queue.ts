import { Claim, type ClaimData } from './claim';
import { Initials, type InitialsAnswer, type InitialsData } from './initials';
import type { Prompt } from './prompt';

/** A prompt as JSON, which is how it outlives a restart. */
export type PromptData = InitialsData | ClaimData;

/** One box's prompts. They take turns behind the menu and an override; what is covered comes back as it was left. */
export class PromptQueue {
  /** The one that the box shows. */
  current: Prompt | undefined;
  /** Whether the box has begun to show those that are queued. */
  isBegun = false;
  private override: Prompt | undefined;
  private menu: Prompt | undefined;
  private queued: (Initials | Claim)[] = [];

  constructor(private readonly sendInitials: (matchId: string, initials: string) => void) {}

  get isEmpty(): boolean {
    return this.queued.length === 0 && !this.override && !this.menu;
  }

  /** What to store. An override is not, since the console that asked for it can ask again. */
  get data(): PromptData[] {
    return this.queued.map(({ data }) => data);
  }

  /** Initials come before a claim code that is not yet showing, whichever was heard of first. */
  add(data: PromptData): void {
    if (data.kind === 'claim') return void this.queued.push(new Claim(data));
    const initials = new Initials(data, (letters) => this.sendInitials(data.matchId, letters));
    this.queued.splice(this.isBegun ? 1 : 0, 0, initials);
  }

  setOverride(prompt: Prompt | undefined): void {
    this.override = prompt;
  }

  setMenu(prompt: Prompt | undefined): void {
    this.menu = prompt;
  }

  answerInitials(matchId: string, answer: InitialsAnswer, now: number): void {
    for (const prompt of this.queued)
      if (prompt instanceof Initials && prompt.data.matchId === matchId) prompt.answer(answer, now);
  }

  /** Only a player who is in the middle of their initials is told why. */
  stopAskingForName(now: number): void {
    const { current } = this;
    this.queued = current instanceof Initials ? [current] : [];
    if (current instanceof Initials) current.sayNamed(now);
  }

  /** The player who was to see them has gone, or plays on. */
  dropQueued(): void {
    this.queued = [];
  }

  /** @param mayShowQueued Whether the time is right for those that are about a match. */
  advance(now: number, mayShowQueued: boolean): void {
    const { current } = this;
    current?.advance(now);
    if (this.override && now >= this.override.endsAt) this.override = undefined;
    if (this.menu && now >= this.menu.endsAt) this.menu = undefined;
    if (current && now >= current.endsAt) {
      // A score that has initials needs no claim code.
      const isNamed = current instanceof Initials && current.isSent;
      this.queued = this.queued.filter((prompt) => prompt !== current && !(isNamed && prompt instanceof Claim));
    }
    this.current = this.override ?? this.menu ?? (mayShowQueued ? this.queued[0] : undefined);
    this.isBegun = this.queued.length > 0 && (this.isBegun || this.current === this.queued[0]);
    if (this.current !== current) this.current?.show(now);
  }
}

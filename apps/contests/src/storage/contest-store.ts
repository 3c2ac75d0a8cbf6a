import { isDeepStrictEqual } from 'node:util';
import { problem } from '@arcade/protocol/http/problem';
import { Bus, Database, Registry, type RegistryEdit } from '@arcade/service';
import { contestOf } from '@arcade/service/contests';
import { Refusal } from '@arcade/service/http/refusal';
import { TaskQueue } from '@arcade/service/task-queue';
import { Injectable } from '@nestjs/common';
import type { Kysely } from 'kysely';
import { Draft } from './draft';
import { deleteContest, hidesReplays, readContest, type StoredContest, writeContest } from './stored-contest';
import type { Tables } from './tables';

/** Other services erase names and rename sites. */
const FRESH_FOR_MS = 5000;
const MOST_IN_MEMORY = 100;

export const noSuchContest = (id: string): Refusal =>
  new Refusal(404, `There is no contest "${id}"; it may have been deleted.`, problem('contest.unknown'));

/** The contests in memory, and the one way to change one. */
@Injectable()
export class ContestStore {
  /** The one that was read longest ago comes first. `readAt` is by `performance.now()`. */
  private readonly known = new Map<string, { contest: StoredContest; readAt: number }>();
  private readonly listeners: ((id: string, contest: StoredContest | undefined) => void)[] = [];
  /** So that nothing older takes the place of something newer. */
  private readonly tasks = new TaskQueue();

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly bus: Bus,
  ) {
    for (const topic of ['arcade/internal/erased', 'arcade/internal/site-renamed'] as const)
      bus.on(topic, () => this.readAllAgain());
  }

  onChange(listener: (id: string, contest: StoredContest | undefined) => void): void {
    this.listeners.push(listener);
  }

  async find(id: string): Promise<StoredContest | undefined> {
    return (
      this.fresh(id) ??
      this.tasks.run(async () => this.fresh(id) ?? this.keep(id, await this.read(this.database.reader(), id)))
    );
  }

  async get(id: string): Promise<StoredContest> {
    const contest = await this.find(id);
    if (!contest) throw noSuchContest(id);
    return contest;
  }

  /** For use inside `change`. */
  read(db: Kysely<Tables>, id: string): Promise<StoredContest | undefined> {
    return readContest(db, id, this.known.get(id)?.contest);
  }

  /**
   * The log and the seatings commit together, so no crash can leave a call without its box, or a box without its call.
   * @param contest A contest's id, or a new contest.
   */
  change<Result>(
    contest: string | StoredContest,
    work: (draft: Draft, db: Kysely<Tables>) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.tasks.run(async () => {
      const [draft, result] = await this.registry.change(async (edit) => {
        const draft = await this.draftOf(edit, contest);
        const result = await work(draft, edit.transaction());
        if (draft.contest !== draft.before || draft.before === contest)
          await writeContest(edit.transaction(), draft.before, draft.contest, draft.events);
        for (const [id, seating] of draft.seatings) if (!seating) edit.removeSeating(id);
        for (const seating of draft.seatings.values()) if (seating) edit.putSeating(seating);
        return [draft, result] as const;
      });
      this.announce(draft.before, draft.contest);
      return result;
    });
  }

  /** Its boxes have their own games back, and its scores stay on the leaderboards. */
  remove(id: string, check: (contest: StoredContest, db: Kysely<Tables>) => Promise<void>): Promise<void> {
    return this.tasks.run(async () => {
      const removed = await this.registry.change(async (edit) => {
        const { contest } = await this.draftOf(edit, id);
        await check(contest, edit.transaction());
        await deleteContest(edit.transaction(), id);
        for (const seating of this.registry.temporarySeatings())
          if (contestOf(seating.id) === id) edit.removeSeating(seating.id);
        return contest;
      });
      this.announce(removed, undefined);
    });
  }

  private async draftOf(edit: RegistryEdit, given: string | StoredContest): Promise<Draft> {
    if (typeof given !== 'string') return new Draft(given, Date.now());
    const contest = await this.read(edit.transaction(), given);
    if (!contest) throw noSuchContest(given);
    return new Draft(contest, Date.now());
  }

  private announce(before: StoredContest, after: StoredContest | undefined): void {
    this.keep(before.id, after);
    if (before.settings.seededFrom) this.doubt(before.settings.seededFrom.contest);
    const hides = after !== undefined && hidesReplays(after);
    if (hides !== hidesReplays(before) || before.logged === 0) this.bus.send('arcade/internal/hidden-replays', {});
  }

  private keep(id: string, contest: StoredContest | undefined): StoredContest | undefined {
    const before = this.known.get(id)?.contest;
    this.known.delete(id);
    if (contest) this.known.set(id, { contest, readAt: performance.now() });
    const [oldest = ''] = this.known.keys();
    if (this.known.size > MOST_IN_MEMORY) this.known.delete(oldest);
    if (!isDeepStrictEqual(before, contest)) for (const listener of this.listeners) listener(id, contest);
    return contest;
  }

  private fresh(id: string): StoredContest | undefined {
    const entry = this.known.get(id);
    return entry && performance.now() - entry.readAt < FRESH_FOR_MS ? entry.contest : undefined;
  }

  /** So that open pages hear of it. One that cannot be read now is read when it is next asked for. */
  private readAllAgain(): void {
    for (const id of [...this.known.keys()]) {
      this.doubt(id);
      this.find(id).catch(() => undefined);
    }
  }

  private doubt(id: string): void {
    const entry = this.known.get(id);
    if (entry) entry.readAt = -Infinity;
  }
}

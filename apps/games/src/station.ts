import { randomInt } from 'node:crypto';
import { missingParts, type Seat } from '@arcade/engine';
import type { Hello } from '@arcade/protocol';
import { type Log, randomToken } from '@arcade/service';
import type { Alarms, Sleeper } from './alarms';
import type { Link, LinkContext, LinkListener } from './boxes/link';
import { Cabinet, type CabinetSnapshot } from './cabinet/cabinet';
import { keyOf, type Lineup, seatAt } from './cabinet/lineup';
import { notice } from './cabinet/notices';
import { viewOf } from './cabinet/view';
import type { Thinkers } from './computer/thinkers';
import type { GuestResults } from './guest-results';
import type { Journal } from './storage/journal';
import { Ledger, type LedgerOwner } from './storage/ledger';
import type { Timings } from './timings';

export interface StationContext extends LinkContext {
  alarms: Alarms;
  guestResults: GuestResults;
  journal: Journal;
  thinkers: Thinkers;
  timings: Timings;
  log: Log;
}

/** Node may fire a timer up to this long before its time. */
const EARLY_BY_MS = 2;

const newSeed = (): number => randomInt(2 ** 32);
const runningState = ({ bout }: Cabinet): unknown => (bout?.origin === undefined ? undefined : bout.match.state);
const isHeldBack = (cabinet: Cabinet): boolean => cabinet.isStoring && !cabinet.isStoreOverdue;

function playOn(cabinet: Cabinet, now: number): boolean {
  cabinet.playOn(now);
  return true;
}

/** A cabinet wired to the world: to its boxes' links, the clock, the journal and the computer's threads. */
export class Station implements LedgerOwner, Sleeper {
  readonly key: string;
  readonly cabinet: Cabinet;
  readonly ledger: Ledger;
  private alarmAt = Infinity;
  private isThinking = false;
  private isDetached = false;

  constructor(
    lineup: Lineup,
    readonly links: Link[],
    private readonly context: StationContext,
    saved?: CabinetSnapshot,
  ) {
    const host = lineup.boxes[0].id;
    const game = lineup.game.id;
    this.key = keyOf(lineup);
    this.ledger = new Ledger({ host, game }, context.journal, this, saved?.bout?.id);
    this.cabinet = new Cabinet(
      lineup,
      {
        newMatch: () => ({ id: Date.now().toString(36) + randomToken(6), seed: newSeed() }),
        date: Date.now,
        store: (result) => {
          context.guestResults.count(lineup.boxes[0], context.now());
          this.ledger.post(result);
        },
        mayPlayAt: () => context.guestResults.mayPlayAt(host),
        debug: (message) => context.log.debug({ box: host, game }, message),
      },
      context.now(),
      saved,
    );
    for (const [index, link] of links.entries()) link.listener = this.listenerFor(link, seatAt(index));
    this.act(() => links.forEach(({ hello }, index) => hello && this.greet(seatAt(index), hello)));
  }

  /** Does something to the cabinet at the present time, and shows what comes of it. */
  act(event?: (cabinet: Cabinet) => void): void {
    this.follow(this.context.now(), (cabinet, now) => {
      cabinet.tick(now);
      event?.(cabinet);
      if (event) cabinet.tick(now);
      return true;
    });
  }

  /** Lets go of the boxes and the clock. The match stays as it is, to be saved and taken up elsewhere. */
  detach(): void {
    this.isDetached = true;
    this.context.alarms.clear(this, this.alarmAt);
    for (const link of this.links) link.listener = undefined;
  }

  /** Ends for good. A match in play counts as it stands. @param leaver The seat of a box that has been taken away. */
  close(leaver?: Seat): void {
    this.detach();
    try {
      this.cabinet.cutShort(leaver === undefined ? 'stopped' : 'left', leaver);
    } catch (error) {
      this.fail(error as Error);
    }
    this.ledger.isClosed = true;
    this.context.journal.saveNow(this.ledger);
  }

  wake(due: number): void {
    // One that was woken before it, in the same millisecond, may have moved its alarm.
    if (due !== this.alarmAt) return;
    this.alarmAt = Infinity;
    const now = this.context.now();
    this.context.timings.ticked(performance.now() - due);
    this.follow(Math.max(now, Math.min(due, now + EARLY_BY_MS)), playOn);
  }

  stored(): void {
    this.cabinet.stored();
    this.act();
  }

  /** Ends the match for a fault of its rules. */
  fail(err: Error): void {
    const { game, boxes } = this.cabinet.lineup;
    const box = boxes[0].id;
    const message = `${game.name} failed on "${box}", and its match has ended: ${String(err?.message ?? err).slice(0, 300)}`;
    this.context.log.error({ err, box, game: game.id }, message);
    this.context.bus.send('arcade/internal/trouble', { box, kind: 'game-failed', message });
    this.cabinet.fail();
    this.context.journal.saveSoon(this.ledger);
  }

  /** The rules may throw in here alone. @param change Says whether there may be anything new to show. */
  private follow(time: number, change: (cabinet: Cabinet, now: number) => boolean): void {
    const { cabinet, context } = this;
    if (this.isDetached || !context.mayAct()) return;
    const now = Math.max(time, cabinet.now);
    const wasPlayed = cabinet.bout?.match.played;
    try {
      if (!change(cabinet, now)) return;
      this.show(now);
      this.askComputer();
    } catch (error) {
      this.fail(error as Error);
      this.show(now);
    }
    if (wasPlayed || cabinet.bout?.match.played) context.journal.saveSoon(this.ledger);
    this.arm(now);
  }

  private listenerFor(link: Link, seat: Seat): LinkListener {
    const button = (name: string, down: boolean): void =>
      this.follow(this.context.now(), (cabinet, now) => {
        const hasFeedback = link.outputs.button(name, down, now);
        const before = runningState(cabinet);
        cabinet.playOn(now);
        cabinet.button(seat, name, down);
        cabinet.playOn(now);
        // Half of all button messages are releases, and most rules ignore those.
        return down || hasFeedback || before === undefined || before !== runningState(cabinet);
      });
    return {
      hello: (hello, reconnected) =>
        this.act((cabinet) => {
          if (reconnected) cabinet.leave(seat);
          this.greet(seat, hello);
        }),
      offline: () => this.act((cabinet) => cabinet.leave(seat)),
      sensor: (name, value) => this.act((cabinet) => cabinet.sense(seat, name, value)),
      button: (name, down) => {
        const heardAt = performance.now();
        button(name, down ?? true);
        if (down !== false) this.context.timings.answered(performance.now() - heardAt);
        if (down === undefined) button(name, false);
      },
    };
  }

  private greet(seat: Seat, hello: Hello): void {
    const { game, options, boxes } = this.cabinet.lineup;
    const missing = missingParts(hello, game.needs(options));
    if (missing.length === 0) return this.cabinet.arrive(seat, hello, hello.boot, this.links[seat]?.grid);
    this.cabinet.leave(seat);
    const box = boxes[seat];
    // A browser that changes game says hello with its new parts a moment before the change is known here.
    if (box?.source !== 'browser')
      this.context.log.warn(`Box "${box?.id}" cannot play ${game.id}: it has no ${missing.join(', ')}.`);
  }

  private show(now: number): void {
    const { cabinet } = this;
    if (isHeldBack(cabinet)) return;
    for (let index = 0; index < this.links.length; index++) {
      const link = this.links[index];
      if (!link?.hello) continue;
      link.outputs.show(
        viewOf(cabinet, seatAt(index)) ?? {
          frame: notice(['Parts missing', `for ${cabinet.lineup.game.name}`]),
          origin: 0,
        },
        now,
      );
    }
  }

  private askComputer(): void {
    const { bout, lineup } = this.cabinet;
    if (!lineup.game.computer || this.isThinking || bout?.origin === undefined || bout.match.end) return;
    const { state, setup } = bout.match;
    if (!lineup.game.computer.isDue(state, setup)) return;

    this.isThinking = true;
    const answered = (follow: (cabinet: Cabinet) => void): void => {
      this.isThinking = false;
      this.act((cabinet) => cabinet.bout === bout && follow(cabinet));
    };
    this.context.thinkers
      .think({ game: lineup.game.id, state, setup, seed: newSeed() }, () => !this.isDetached)
      .then(
        (move) =>
          answered((cabinet) => {
            const isCurrent = bout.origin !== undefined && bout.match.state === state;
            if (!cabinet.move(move) && isCurrent)
              throw new Error(`the rules ignored the computer's move ${JSON.stringify(move)}`);
          }),
        (error: Error) => answered(() => this.fail(error)),
      );
  }

  private arm(now: number): void {
    let at = this.cabinet.wakeAt;
    if (!isHeldBack(this.cabinet)) for (const { outputs } of this.links) at = Math.min(at, outputs.dueAt);
    if (at === this.alarmAt) return;
    if (this.alarmAt < Infinity) this.context.alarms.clear(this, this.alarmAt);
    this.context.alarms.set(this, (this.alarmAt = at), now);
  }
}

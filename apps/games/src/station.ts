import { randomInt } from 'node:crypto';
import { missingParts, type Seat } from '@arcade/engine';
import type { Hello } from '@arcade/protocol';
import { type Log, randomToken } from '@arcade/service';
import type { Link, LinkContext, LinkListener } from './boxes/link';
import { Cabinet, type CabinetSnapshot } from './cabinet/cabinet';
import { keyOf, type Lineup, seatAt } from './cabinet/lineup';
import { notice } from './cabinet/notices';
import { viewOf } from './cabinet/view';
import type { Thinkers } from './computer/thinkers';
import type { Journal } from './storage/journal';
import { Ledger, type LedgerOwner } from './storage/ledger';
import type { Timings } from './timings';

export interface StationContext extends LinkContext {
  journal: Journal;
  thinkers: Thinkers;
  timings: Timings;
  log: Log;
}

const newSeed = (): number => randomInt(2 ** 32);

/** A cabinet wired to the world: to its boxes' links, the clock, the journal and the computer's threads. */
export class Station implements LedgerOwner {
  readonly key: string;
  readonly cabinet: Cabinet;
  readonly ledger: Ledger;
  private timer: NodeJS.Timeout | undefined;
  private timerAt = Infinity;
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
        store: (result) => this.ledger.post(result),
        debug: (message) => context.log.debug({ box: host, game }, message),
      },
      context.now(),
      saved,
    );
    for (const [index, link] of links.entries()) link.listener = this.listenerFor(link, seatAt(index));
    this.act(() => links.forEach(({ hello }, index) => hello && this.greet(seatAt(index), hello)));
  }

  /** Does something to the cabinet at the present time, and shows what comes of it. The rules may throw in here alone. */
  act(event?: (cabinet: Cabinet) => void, { notBefore = 0, mayBeIdle = false } = {}): void {
    const { cabinet, context } = this;
    if (this.isDetached || !context.mayAct()) return;
    const now = Math.max(context.now(), cabinet.now, notBefore);
    const wasPlayed = cabinet.bout?.match.played;
    const state = cabinet.bout?.origin === undefined ? undefined : cabinet.bout.match.state;
    try {
      cabinet.tick(now);
      if (event) {
        event(cabinet);
        cabinet.tick(now);
      }
      // Half of all button messages are releases, and most rules ignore those.
      if (mayBeIdle && state && cabinet.bout?.match.state === state && cabinet.bout.origin !== undefined) return;
      this.show(now);
      this.askComputer();
    } catch (error) {
      this.fail(error as Error);
      this.show(now);
    }
    if (wasPlayed || cabinet.bout?.match.played) context.journal.saveSoon(this.ledger);
    this.arm(now);
  }

  /** Lets go of the boxes and the clock. The match stays as it is, to be saved and taken up elsewhere. */
  detach(): void {
    this.isDetached = true;
    clearTimeout(this.timer);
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

  private listenerFor(link: Link, seat: Seat): LinkListener {
    const button = (name: string, down: boolean): void => {
      const hasFeedback = link.outputs.button(name, down, Math.max(this.context.now(), this.cabinet.now));
      this.act((cabinet) => cabinet.button(seat, name, down), { mayBeIdle: !down && !hasFeedback });
    };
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
    if (cabinet.isStoring) return;
    for (const [index, { hello, outputs }] of this.links.entries()) {
      if (!hello) continue;
      outputs.show(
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
    if (!this.cabinet.isStoring) for (const { outputs } of this.links) at = Math.min(at, outputs.dueAt);
    if (at === this.timerAt) return;
    clearTimeout(this.timer);
    this.timerAt = at;
    if (at < Infinity) this.timer = setTimeout(this.wake, Math.min(at - now, 2 ** 31 - 1));
  }

  private readonly wake = (): void => {
    const due = this.timerAt;
    this.timerAt = Infinity;
    this.context.timings.ticked(performance.now() - due);
    // Node may fire a timer a fraction of a millisecond early.
    this.act(undefined, { notBefore: Math.min(due, this.context.now() + 2) });
  };
}

import type { ClaimOffer, MatchEvent } from '@arcade/protocol';
import { Deployment, type Messages, OnMessage } from '@arcade/service';
import { Controller } from '@nestjs/common';
import type { Cabinet } from './cabinet/cabinet';
import { GamesService } from './games.service';
import { initialsKeysOf } from './prompts/initials';

/** A score that ranks this high is good enough for initials. */
const GOOD_RANK = 10;

/** What the other services tell games. Every replica hears it, and the box's owner acts. */
@Controller()
export class GamesController {
  constructor(
    private readonly games: GamesService,
    private readonly deployment: Deployment,
  ) {}

  @OnMessage('arcade/internal/roster-wanted')
  roster(): Promise<void> {
    return this.games.sendRoster(true);
  }

  @OnMessage('arcade/internal/rejected')
  rejected({ box, reason, detail }: Messages['arcade/internal/rejected']): void {
    if (this.games.cabinets.links.has(box)) this.games.context.activity.rejected(box, reason, detail);
  }

  @OnMessage('arcade/internal/watch')
  watch({ box, fresh }: Messages['arcade/internal/watch']): void {
    const { cabinets, context } = this.games;
    cabinets.links.get(box)?.outputs.watch(fresh, context.clock.now());
    this.tellCabinetOf(box, (cabinet, now) => cabinet.wake(now));
  }

  @OnMessage('arcade/internal/override')
  override({ box, show, forMs }: Messages['arcade/internal/override']): void {
    this.tellCabinetOf(box, (cabinet, now, seat) => cabinet.override(now, seat, show, forMs));
  }

  @OnMessage('arcade/internal/give-up')
  giveUp({ box }: Messages['arcade/internal/give-up']): void {
    this.tellCabinetOf(box, (cabinet, now, seat) => cabinet.giveUp(now, seat));
  }

  @OnMessage('arcade/internal/next')
  next({ seating, step }: Messages['arcade/internal/next']): void {
    this.games.cabinets.runners.get(seating)?.tell((cabinet, now) => cabinet.next(now, step));
  }

  @OnMessage('arcade/internal/stop')
  stop({ seating }: Messages['arcade/internal/stop']): void {
    this.games.cabinets.runners.get(seating)?.tell((cabinet, now) => cabinet.stop(now));
  }

  @OnMessage('arcade/internal/records')
  records({ box, game, variant, ofBox, ofFleet }: Messages['arcade/internal/records']): void {
    this.tellCabinetOf(box, (cabinet, now) => {
      const { rules, configuration } = cabinet.setup;
      if (rules.id === game && configuration.variant === variant)
        cabinet.setRecords(now, { box: ofBox ?? 0, fleet: ofFleet ?? 0 });
    });
  }

  @OnMessage('arcade/internal/scores-changed')
  scoresChanged({ game }: { game: string }): void {
    for (const runner of this.games.cabinets.runners.values())
      if (runner.cabinet.setup.rules.id === game) this.games.askForRecords(runner);
  }

  @OnMessage('arcade/events/match')
  match({ box: id, game, matchId, record, rank, score, player }: MatchEvent): void {
    const { cabinets } = this.games;
    const runner = cabinets.seatOf(id)?.runner;
    if (record) this.scoresChanged({ game });
    else if (runner) this.games.askForRecords(runner);

    const link = cabinets.links.get(id);
    const keys = initialsKeysOf(link?.hello ?? link?.box.parts ?? {});
    if (!keys || !link?.box.settings.initials || rank > GOOD_RANK || score <= 0 || player !== null) return;
    this.tellCabinetOf(id, (cabinet, now, seat) =>
      cabinet.prompt(now, seat, matchId, { kind: 'initials', matchId, keys, accepted: [], letter: 0 }),
    );
  }

  @OnMessage('arcade/internal/initials-answer')
  initialsAnswer({ box, matchId, answer }: Messages['arcade/internal/initials-answer']): void {
    this.tellCabinetOf(box, (cabinet, now, seat) => cabinet.answerInitials(now, seat, matchId, answer));
  }

  @OnMessage('arcade/internal/score-named')
  scoreNamed({ box, matchId }: Messages['arcade/internal/score-named']): void {
    this.tellCabinetOf(box, (cabinet, now, seat) => cabinet.stopAskingForName(now, seat, matchId));
  }

  @OnMessage('arcade/internal/claim-offer')
  claimOffer({ box: id, matchId, code }: ClaimOffer): void {
    const link = this.games.cabinets.links.get(id);
    const parts = link?.hello ?? link?.box.parts;
    if (!(parts?.lcd ?? parts?.oled) || !link?.box.settings.claimCodes) return;
    const { publicUrl } = this.deployment;
    this.tellCabinetOf(id, (cabinet, now, seat) =>
      cabinet.prompt(now, seat, matchId, { kind: 'claim', code, publicUrl }),
    );
  }

  private tellCabinetOf(box: string, event: (cabinet: Cabinet, now: number, seat: number) => void): void {
    const found = this.games.cabinets.seatOf(box);
    found?.runner.tell((cabinet, now) => event(cabinet, now, found.seat));
  }
}

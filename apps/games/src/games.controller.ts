import type { Seat } from '@arcade/engine';
import type { ClaimOffer, MatchEvent } from '@arcade/protocol';
import { Deployment, type Messages, OnMessage } from '@arcade/service';
import { Controller } from '@nestjs/common';
import { claim } from './cabinet/claim';
import { Initials, initialsKeysOf } from './cabinet/initials';
import { override } from './cabinet/interlude';
import { languageOf, variantOf } from './cabinet/lineup';
import { TEXTS } from './cabinet/notices';
import { GamesService } from './games.service';
import type { Station } from './station';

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
    if (this.games.floor.links.has(box)) this.games.context.activity.rejected(box, reason, detail);
  }

  @OnMessage('arcade/internal/watch')
  watch({ box, fresh }: Messages['arcade/internal/watch']): void {
    const { floor, context } = this.games;
    floor.links.get(box)?.outputs.watch(fresh, context.now());
    floor.refresh(box);
  }

  @OnMessage('arcade/internal/override')
  override({ box, show, forMs }: Messages['arcade/internal/override']): void {
    this.atSeat(box, ({ cabinet }, seat) => {
      cabinet.place(seat).interlude = show ? override(show, cabinet.now, cabinet.now + forMs) : undefined;
    });
  }

  @OnMessage('arcade/internal/records')
  records({ box, game, variant, ofBox, ofFleet }: Messages['arcade/internal/records']): void {
    this.atSeat(box, ({ cabinet }) => {
      const isCurrent = cabinet.lineup.game.id === game && variantOf(cabinet.lineup) === variant;
      if (isCurrent) cabinet.records = { box: ofBox ?? 0, fleet: ofFleet ?? 0 };
    });
  }

  @OnMessage('arcade/internal/scores-changed')
  scoresChanged({ game }: { game: string }): void {
    for (const station of this.games.stations)
      if (station.cabinet.lineup.game.id === game) this.games.askForRecords(station);
  }

  @OnMessage('arcade/events/match')
  match({ box, game, matchId, record, rank, score, player }: MatchEvent): void {
    if (record) this.scoresChanged({ game });
    this.atSeat(box, (station, seat) => {
      const { lineup, lastResult } = station.cabinet;
      const place = station.cabinet.place(seat);
      const keys = initialsKeysOf(place.parts ?? {});
      if (!record) this.games.askForRecords(station);
      const isGood = rank <= GOOD_RANK && score > 0 && player === null;
      if (!isGood || !keys || !lineup.boxes[seat]?.settings.initials || lastResult?.matchId !== matchId) return;

      const entered = (initials: string): void => {
        place.sequels = [];
        station.ledger.post({ type: 'initials', matchId, seat, at: Date.now(), player: initials });
      };
      place.sequels.unshift((now) => new Initials(keys, TEXTS[languageOf(lineup)].initials, now, entered));
    });
  }

  @OnMessage('arcade/internal/claim-offer')
  claimOffer({ box, matchId, code }: ClaimOffer): void {
    this.atSeat(box, ({ cabinet }, seat) => {
      const { lineup, lastResult } = cabinet;
      const { parts, sequels } = cabinet.place(seat);
      if (!(parts?.lcd ?? parts?.oled) || !lineup.boxes[seat]?.settings.claimCodes || lastResult?.matchId !== matchId)
        return;
      sequels.push((now) => claim(code, TEXTS[languageOf(lineup)].claim, this.deployment.publicUrl, now));
    });
  }

  private atSeat(box: string, event: (station: Station, seat: Seat) => void): void {
    const station = this.games.floor.stations.get(box);
    station?.act(({ lineup }) => event(station, lineup.boxes[0].id === box ? 0 : 1));
  }
}
